import AppModel
import SwiftUI

/// The rows of the sidebar and of the explorer.
struct ScreenLinks: View {
  let libraries: Libraries

  var body: some View {
    Section(libraries.activeName) {
      ForEach([Screen.library, .search, .history, .highlights], id: \.self) { ScreenLink(screen: $0) }
    }
    Section("Workspace") {
      ForEach(WorkspaceFolder.all, id: \.self) { ScreenLink(screen: .files($0)) }
      ScreenLink(screen: .workspace)
      ScreenLink(screen: .trash)
    }
    Section { ScreenLink(screen: .settings) }
  }
}

struct ScreenLink: View {
  let screen: Screen

  var body: some View {
    NavigationLink(value: screen) { Label(screen.label.title, systemImage: screen.label.symbol) }
  }
}

struct ScreenView: View {
  let app: AppState
  let session: Session
  let screen: Screen

  var body: some View { content.navigationTitle(screen.label.title) }

  @ViewBuilder private var content: some View {
    switch screen {
    case .conversation: ConversationView(session: session, navigation: session.navigation)
    case .files(.chats): PastChatsView(chat: session.chat, explorer: session.explorer)
    case .files(let folder): FilesView(explorer: session.explorer, folder: folder)
    case .workspace: FileTreeView(explorer: session.explorer)
    case .trash: TrashView(explorer: session.explorer)
    case .settings: SettingsView(app: app, session: session, preferences: session.preferences)
    case .library, .search, .history, .highlights:
      WithLibrary(libraries: session.libraries) { (library: OpenLibrary) in
        switch screen {
        case .search: SearchView(search: library.search, shelf: library.shelf)
        case .history: HistoryView(history: library.history, shelf: library.shelf, conversation: library.conversation)
        case .highlights: HighlightsView(highlights: library.highlights)
        default: ShelfView(session: session, library: library, shelf: library.shelf)
        }
      }
    }
  }
}

/// Shows its content for the open library, or why there is none.
struct WithLibrary<Content: View>: View {
  let libraries: Libraries
  @ViewBuilder let content: (OpenLibrary) -> Content

  var body: some View {
    if let library = libraries.current {
      content(library).id(library.id)
    } else {
      LoadingView(loading: libraries.loading) { await libraries.openActive() }
        .toolbar { LibraryMenu(libraries: libraries) }
    }
  }
}

extension Screen {
  var label: (title: LocalizedStringKey, symbol: String) {
    switch self {
    case .conversation: ("Ask", "bubble.left.and.text.bubble.right")
    case .library: ("Documents", "books.vertical")
    case .search: ("Search", "magnifyingglass")
    case .history: ("History", "clock")
    case .highlights: ("Highlights", "highlighter")
    case .files(.tasks): ("Tasks", "checklist")
    case .files(.memory): ("Memory", "brain")
    case .files(.chats): ("Past Chats", "bubble.left.and.bubble.right")
    case .files: ("Notes", "note.text")
    case .workspace: ("All Files", "folder")
    case .trash: ("Trash", "trash")
    case .settings: ("Settings", "gearshape")
    }
  }
}

extension Mode {
  var title: LocalizedStringKey {
    switch self {
    case .documents: "Documents"
    case .chat: "Chat"
    case .assistant: "Assistant"
    }
  }
}
