import FolioCore
import FolioSecrets
import FolioValues
import Foundation

/// History entries that came while another writer had the library. Each waits beside it, sealed with its key, so that
/// the answer neither waits nor is lost.
struct HistorySpool {
  /// The format of a file, once it is opened.
  private struct Entry: Codable {
    let id: String
    let asked: Double
    let question: String
    let answer: String
    let sources: [String: Int]
  }

  private static let context: String = "history"

  let file: LibraryFile

  private var prefix: String { file.url.lastPathComponent + "-history-" }

  func add(_ record: HistoryRecord) throws {
    let entry = Entry(
      id: record.id, asked: record.date.timeIntervalSince1970, question: record.question, answer: record.answer,
      sources: record.sources)
    let sealed = try file.key.seal(Array(JSONEncoder().encode(entry)), context: Self.context)
    try AtomicFile.write(Data(sealed), to: url(of: record))
  }

  func records() throws -> [HistoryRecord] {
    try FileManager.default.contentsOfDirectory(atPath: file.space.folder.path).filter { $0.hasPrefix(prefix) }
      .compactMap { try AtomicFile.read(file.space.folder.appendingPathComponent($0)) }
      .compactMap { file.key.open(Array($0), context: Self.context) }
      .map { try JSONDecoder().decode(Entry.self, from: Data($0)) }
      .map {
        HistoryRecord(
          id: $0.id, date: Date(timeIntervalSince1970: $0.asked), question: $0.question, answer: $0.answer, rating: nil,
          sources: $0.sources)
      }
  }

  /// Takes away entries that are now in the library.
  func remove(_ records: [HistoryRecord]) throws {
    for record in records { try AtomicFile.remove(url(of: record)) }
  }

  private func url(of record: HistoryRecord) -> URL {
    file.space.folder.appendingPathComponent(prefix + record.id, isDirectory: false)
  }
}
