import FolioKit
import FolioStore
import Foundation
import TestSupport
import Testing

/// One device: its own data folder, and its own copy of the shared folder, which `deliver` keeps in step.
struct Home {
  let scratch: ScratchFolder
  let folio: Folio
  let library: Library

  static let book: String = (1...8).map { "Page \($0) tells of the lantern numbered \($0) on the quay." }
    .joined(separator: "\u{C}")
  static let leaflet: String = "The ferry leaves the quay at noon.\u{C}The ferry returns at dusk."

  var folder: URL { scratch["shared"] }

  init(code: String? = nil, texts: [String] = [book]) async throws {
    scratch = try ScratchFolder()
    folio = try Folio.open(Folio.Configuration(home: scratch["home"], environment: ["FOLIO_KEY_STORE": "file"]))
    library = try await folio.activeLibrary()
    try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true)
    for text in texts { try await add(text) }
    try await library.startSyncing(through: folder, code: code)
  }

  /// The file's name differs on each device, as only the content matches documents.
  @discardableResult
  func add(_ text: String) async throws -> Document {
    try await library.add(scratch.write(text, to: "\(UUID()).txt"), options: AddOptions(isQuick: true))
  }

  func code() async throws -> String { try #require(await library.syncStatus()).code }

  func document() async throws -> Document { try #require(await library.documents().first) }

  func ownFile() throws -> URL {
    let membership = try #require(try library.file.syncMembership(ofLibrary: library.id))
    return folder.appending(path: "folio-\(try SyncCode(membership.code).group)/\(membership.device).foliosync")
  }

  /// What the folder's service does: puts some version of this device's file, or a part of it, on another device.
  func deliver(_ bytes: Data? = nil, to other: Home) throws {
    let target = try other.ownFile().deletingLastPathComponent().appending(path: ownFile().lastPathComponent)
    try (bytes ?? Data(contentsOf: ownFile())).write(to: target)
  }

  @discardableResult
  func send(to other: Home) async throws -> SyncReport {
    try await library.sync()
    try deliver(to: other)
    return try await other.library.sync()
  }

  @discardableResult
  func ask(_ question: String) async throws -> Answer {
    try await library.ask(question, options: AskOptions(quotesOnly: true)).answer()
  }

  func notes() async throws -> [String: String] {
    let all = try await library.highlights(in: Scope(includesUnread: true))
    return Dictionary(uniqueKeysWithValues: all.map { ($0.id, $0.note) })
  }
}

func twoHomes(texts: [String] = [Home.book]) async throws -> (Home, Home) {
  let first = try await Home(texts: texts)
  return (first, try await Home(code: first.code(), texts: texts))
}
