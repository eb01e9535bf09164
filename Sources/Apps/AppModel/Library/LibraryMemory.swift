import FolioCore
import FolioKit
import FolioSecrets
import Foundation

/// What the app remembers of a library between launches. It is kept with the secrets, as it tells what is being read.
/// It can be done without, so a failure is only traced.
struct LibraryMemory {
  private struct Bookmark: Codable {
    let page: Int
    /// The reading position at the time.
    let position: Int?
  }

  private struct Contents: Codable {
    var subject: QuestionScope = .library
    var bookmarks: [Document.ID: Bookmark] = [:]
  }

  private let secrets: any SecretStore
  private let name: String

  init(of library: String, in folio: Folio) {
    secrets = folio.secrets
    name = "app-memory-\(library)"
  }

  var subject: QuestionScope { tracing(load)?.subject ?? .library }

  func setSubject(_ subject: QuestionScope) { update { $0.subject = subject } }

  /// The bookmark, unless the position has since been set by hand or on another device.
  func page(toResume document: Document) -> Int {
    let bookmark = tracing(load)?.bookmarks[document.id]
    guard let position = document.position, bookmark?.position != position else { return bookmark?.page ?? 1 }
    return position
  }

  /// Nil takes it away.
  func setBookmark(_ page: Int?, in document: Document) {
    update { $0.bookmarks[document.id] = page.map { Bookmark(page: $0, position: document.position) } }
  }

  func forget() { tracing { try secrets.delete(name) } }

  private func load() throws -> Contents {
    try secrets.get(name).map { try JSONDecoder().decode(Contents.self, from: Data($0.utf8)) } ?? Contents()
  }

  private func update(_ change: (inout Contents) -> Void) {
    tracing {
      var contents = try load()
      change(&contents)
      try secrets.set(String(decoding: JSONEncoder().encode(contents), as: UTF8.self), for: name)
    }
  }

  @discardableResult
  private func tracing<Value>(_ work: () throws -> Value) -> Value? {
    do { return try work() } catch { Trace.note("memory: \(FolioError(error).cause)") }
    return nil
  }
}
