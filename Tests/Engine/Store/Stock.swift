import FolioCore
import FolioSecrets
import FolioText
import FolioValues
import Foundation
import TestSupport

@testable import FolioStore

/// A real library file, filled through the store alone.
struct Stock {
  let scratch: ScratchFolder
  let folder: LibraryFolder
  let entry: LibraryEntry
  let notices: Locked<[String]> = Locked([])

  init() throws {
    scratch = try ScratchFolder()
    folder = LibraryFolder(url: scratch["libraries"], secrets: FileSecretStore(folder: scratch["keys"])) {
      [notices] notice in
      notices.withLock { $0.append(notice) }
    }
    entry = try folder.create(named: "Test")
  }

  func open() throws -> LibraryFile { try folder.open(entry) }

  /// Page n has the words from `(n - 1) * size`, of one text in which no word comes twice.
  static func pages(_ count: Int, of size: Int) -> [String] {
    (0..<count).map { page in (page * size..<(page + 1) * size).map { "w\($0)x" }.joined(separator: " ") }
  }
}

extension LibraryFile {
  /// Adds a document whose original is its name, and gives its id.
  @discardableResult
  func add(_ name: String, pages: [String], tags: [String: String] = [:]) throws -> String {
    let id = try copy(name, tags: tags)
    try replacePages(of: id, with: pages)
    return id
  }

  @discardableResult
  func copy(_ name: String, tags: [String: String] = [:]) throws -> String {
    var bytes: [UInt8]? = Array(name.utf8)
    let arrival = Arrival(
      name: name, origin: "/" + name, size: name.utf8.count, hash: try SHA256Hasher.digest(of: Array(name.utf8)))
    _ = try copy(arrival, order: IndexingRequest(tags: tags, wantsVectors: false)) { bytes.take() }
    return arrival.id
  }

  /// As a rebuild does, with one passage a page.
  func replacePages(of id: String, with pages: [String]) throws {
    var draft = DocumentDraft(of: id, in: self)
    for (number, text) in zip(1..., pages) {
      try draft.append(Page(number: number, label: "\(number)", isApproximate: true, text: text))
      try draft.append(
        PassageRecord(page: number, range: 0..<text.utf8.count, header: 0..<0, section: nil, termCount: 1), terms: text)
    }
    let details = DocumentDetails(format: "text", outline: [], pageCount: pages.count)
    try draft.commit(details, reader: 1, language: LanguageGuess(), movedBy: draft.pageMap(), stop: StopSignal())
  }

  /// Records an answer that cites the first word of a page.
  @discardableResult
  func ask(_ question: String, citing page: Int, of id: String) async throws -> Answer {
    var answer = Answer(to: question, "An answer.")
    answer.citations = try await read(Scope(includesUnread: true)) { view in
      guard let document = view.document(id), let page = try view.page(page, of: id) else { return [] }
      return [Citation(0..<page.text.utf8.prefix { $0 != 0x20 }.count, on: page, of: document)]
    }
    try await History(file: self).record(answer, to: question, chosen: [])
    return answer
  }

  func questions() async throws -> [String] { try await History(file: self).entries(in: Scope()).map(\.question) }
}
