import FolioKit
import Observation

/// The three ways to talk. Each has a conversation of its own.
public enum Mode: Sendable, Hashable, CaseIterable {
  case documents, chat, assistant
}

/// A row of the sidebar, or of the explorer on iPhone.
public enum Screen: Sendable, Hashable {
  case conversation, library, search, history, highlights, workspace, trash, settings
  case files(WorkspaceFolder)
}

/// What is shown over the screen.
public enum Sheet: Identifiable {
  case position(PositionPicker)
  case details(DetailsForm)
  case editor(FileEditor)
  case subject
  case modelVersions

  /// One for each thing shown.
  public var id: ObjectIdentifier {
    switch self {
    case .position(let model): ObjectIdentifier(model)
    case .details(let model): ObjectIdentifier(model)
    case .editor(let model): ObjectIdentifier(model)
    case .subject: ObjectIdentifier(QuestionScope.self)
    case .modelVersions: ObjectIdentifier(ModelList.self)
    }
  }
}

/// Where the person is in the app.
@MainActor @Observable
public final class Navigation {
  /// On iPhone the chat lies over the explorer.
  public enum Drawer: Sendable {
    /// The chat fills the screen.
    case raised
    /// The chat is lowered, and the explorer shows faintly.
    case lowered
    /// The explorer is opaque and takes touches.
    case exploring
  }

  /// In points: longer than a slip of the thumb.
  private static let swipeLength: Double = 60

  /// The conversation in front.
  public var mode: Mode = .documents
  /// The sidebar's selection.
  public var screen: Screen? = .conversation
  /// What the explorer has opened.
  public var explorerPath: [Screen] = []
  /// The sheet in front.
  public var sheet: Sheet?
  /// The document that is open: beside the screen where there is room, and over it on iPhone.
  public internal(set) var reader: Reader?
  /// On iPhone, whether the reader lies over the screen or waits behind it.
  public private(set) var isReaderInFront: Bool = false
  /// Whether the camera is up, to scan paper.
  public var isScanning: Bool = false
  /// Whether the file picker for documents is up.
  public var isPickingFiles: Bool = false
  /// Where the chat lies on iPhone.
  public private(set) var drawer: Drawer = .raised

  /// How strongly the explorer shows.
  public var explorerOpacity: Double { drawer == .exploring ? 1 : 0.3 }

  /// A drag on the chat's handle has ended, this far down.
  public func swipe(by distance: Double) {
    if distance <= -Self.swipeLength { drawer = .raised }
    if distance >= Self.swipeLength, drawer == .raised { drawer = .lowered }
  }

  /// A tap on the faint explorer.
  public func explore() { drawer = .exploring }

  /// The button that does what the swipes do.
  public func toggleDrawer() { drawer = drawer == .raised ? .exploring : .raised }

  /// Puts up the file picker for documents.
  public func pickFiles() { isPickingFiles = true }

  /// Brings a conversation to the front.
  public func talk(in mode: Mode) {
    (self.mode, screen, drawer, sheet, isReaderInFront) = (mode, .conversation, .raised, nil, false)
  }

  /// Brings a screen to the front, in either layout.
  public func show(_ screen: Screen) {
    (self.screen, explorerPath, drawer, sheet) = (screen, [screen], .exploring, nil)
    isReaderInFront = false
  }

  func show(_ reader: Reader) { (self.reader, isReaderInFront, sheet) = (reader, true, nil) }
}
