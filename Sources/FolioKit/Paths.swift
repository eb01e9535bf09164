import Foundation

/// Where Folio keeps things on disk.
public struct Paths: Sendable, Hashable {
  /// The data folder.
  public let home: URL
  /// Downloaded models. They can be fetched again, so a backup may leave them out.
  public let models: URL

  /// One encrypted file for each library.
  public var libraries: URL { home.appendingPathComponent("libraries", isDirectory: true) }
  /// The assistant's notes, tasks and saved chats, as plain files.
  public var workspace: URL { home.appendingPathComponent("workspace", isDirectory: true) }

  package var settings: URL { home.appendingPathComponent("settings.json", isDirectory: false) }
  package var chats: URL { workspace.appendingPathComponent("chats", isDirectory: true) }
  package var keys: URL { home.appendingPathComponent("keys", isDirectory: true) }
  package var passphrase: URL { home.appendingPathComponent("passphrase.json", isDirectory: false) }

  init(_ configuration: Folio.Configuration) {
    func folder(_ variable: String) -> URL? {
      configuration.variable(variable).map { URL(fileURLWithPath: $0, isDirectory: true).absoluteURL }
    }
    #if os(Linux)
      let user = folder("HOME") ?? FileManager.default.homeDirectoryForCurrentUser
      let standard = (folder("XDG_DATA_HOME") ?? user.appending(path: ".local/share")).appending(path: "folio")
    #else
      let standard = URL.applicationSupportDirectory.appending(path: "Folio")
    #endif
    home = configuration.home ?? folder("FOLIO_HOME") ?? standard
    models = configuration.modelsFolder ?? folder("FOLIO_MODELS") ?? home.appending(path: "models")
  }

  func check() throws {
    for (folder, variable) in [(home, "FOLIO_HOME"), (models, "FOLIO_MODELS")] {
      var isFolder: ObjCBool = false
      if FileManager.default.fileExists(atPath: folder.path, isDirectory: &isFolder), !isFolder.boolValue {
        throw FolioError(.failed, "\(folder.path) is a file, not a folder.", next: "Set \(variable) to a folder.")
      }
    }
  }
}
