import AppModel
import SwiftUI
import UniformTypeIdentifiers

/// The drawer on iPhone, and the sidebar wherever there is room.
struct MainView: View {
  let app: AppState
  let session: Session
  @Bindable var navigation: Navigation
  @Environment(\.horizontalSizeClass) private var width: UserInterfaceSizeClass?
  @State private var columns: NavigationSplitViewVisibility = .automatic

  var body: some View {
    Group { if width == .compact { narrow } else { wide } }
      .background {
        // Off to one side, since an importer on an ancestor would shadow those of the screens.
        Color.clear.fileImporter(
          isPresented: $navigation.isPickingFiles, allowedContentTypes: [.data, .folder], allowsMultipleSelection: true
        ) { result in
          Task { await app.add(picked: result) }
        }
      }
      .scanningPaper(isPresented: $navigation.isScanning, into: app)
      .sheet(item: $navigation.sheet) { sheet in
        NavigationStack { SheetView(session: session, sheet: sheet) }
          .modifier(DialogPresenter(dialogs: app.dialogs)).modifier(LockCover(lock: app.lock))
      }
      .onChange(of: session.isAnswering) {
        if !session.isAnswering, let words = session.announcement {
          AccessibilityNotification.Announcement(words).post()
        }
      }
  }

  /// The reader keeps its place behind the conversation.
  private var narrow: some View {
    let isReading = navigation.reader != nil && navigation.isReaderInFront
    return ZStack {
      DrawerView(app: app, session: session, navigation: navigation).disabled(isReading).accessibilityHidden(isReading)
      reader.opacity(isReading ? 1 : 0).allowsHitTesting(isReading).disabled(!isReading)
        .accessibilityHidden(!isReading)
    }
  }

  private var wide: some View {
    NavigationSplitView(columnVisibility: $columns) {
      List(selection: $navigation.screen) {
        ScreenLink(screen: .conversation)
        ScreenLinks(libraries: session.libraries)
      }
      .navigationTitle("Folio")
      .navigationSplitViewColumnWidth(min: 190, ideal: 230)
    } detail: {
      HStack(spacing: 0) {
        reader
        if navigation.reader != nil { Divider() }
        NavigationStack { ScreenView(app: app, session: session, screen: navigation.screen ?? .conversation) }
          .id(navigation.screen).frame(maxWidth: navigation.reader == nil ? .infinity : 380)
      }
    }
    .onChange(of: navigation.reader == nil, initial: true) {
      columns = navigation.reader == nil ? .automatic : .detailOnly
    }
  }

  @ViewBuilder private var reader: some View {
    if let reader = navigation.reader, let library = session.libraries.current {
      ReaderView(library: library, reader: reader).id(reader.id)
    }
  }
}

private struct SheetView: View {
  let session: Session
  let sheet: Sheet

  var body: some View {
    switch sheet {
    case .position(let picker): PositionView(picker: picker)
    case .details(let form): DetailsView(form: form)
    case .editor(let editor): EditorView(editor: editor)
    case .modelVersions: ModelVersionsView(models: session.models)
    case .subject: if let library = session.libraries.current { SubjectView(shelf: library.shelf) }
    }
  }
}
