import AppModel
import SwiftUI

/// The menu bar of Mac and iPad.
struct AppCommands: Commands {
  static let windowID: String = "main"

  let app: AppState
  @Environment(\.openWindow) private var openWindow: OpenWindowAction

  var body: some Commands {
    SidebarCommands()
    CommandGroup(replacing: .appSettings) {
      Button("Settings…") { inWindow()?.navigation.show(.settings) }.keyboardShortcut(",")
      Button("Lock Folio") { app.lock.engage() }.keyboardShortcut("l", modifiers: [.command, .control])
        .disabled(!app.lock.isOn)
    }
    CommandGroup(replacing: .newItem) {
      Button("New Conversation") { inWindow()?.newConversation() }.keyboardShortcut("n")
      TaskButton("New Note…") { await inWindow()?.explorer.create(in: .notes) }
        .keyboardShortcut("n", modifiers: [.command, .shift])
      TaskButton("New Library…") { await inWindow()?.libraries.create() }
      Divider()
      Button("Add Documents…") { inWindow()?.navigation.pickFiles() }.keyboardShortcut("o")
    }
    CommandMenu("Ask") {
      Button("Documents") { inWindow()?.navigation.talk(in: .documents) }.keyboardShortcut("1")
      Button("Chat") { inWindow()?.navigation.talk(in: .chat) }.keyboardShortcut("2")
      Button("Assistant") { inWindow()?.navigation.talk(in: .assistant) }.keyboardShortcut("3")
      Divider()
      Button("Stop") { app.session?.stopAnswers() }.keyboardShortcut(".")
      Button("Reading Position…") { inWindow()?.libraries.current?.shelf.pickPosition() }.keyboardShortcut("r")
      Divider()
      Button("Library") { inWindow()?.navigation.show(.library) }.keyboardShortcut("l")
      Button("Search") { inWindow()?.navigation.show(.search) }.keyboardShortcut("f", modifiers: [.command, .shift])
      Button("History") { inWindow()?.navigation.show(.history) }.keyboardShortcut("y")
    }
    #if os(macOS)
      CommandGroup(before: .windowList) { Button("Folio") { _ = inWindow() }.keyboardShortcut("0") }
    #endif
  }

  /// The session, with the window open again if it was closed. Nil while the app is locked.
  private func inWindow() -> Session? {
    #if os(macOS)
      if !app.dialogs.hasWindow { openWindow(id: Self.windowID) }
    #endif
    return app.lock.isLocked ? nil : app.session
  }
}
