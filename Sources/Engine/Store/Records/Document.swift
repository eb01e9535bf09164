import FolioCore
import Foundation

/// An added file, as it was when this value was read.
public struct Document: Sendable, Hashable, Identifiable {
  /// Where a document is in the queue. Later releases may add states.
  public struct State: RawRepresentable, Sendable, Hashable, Codable {
    /// The state as `--json` prints it.
    public let rawValue: String

    /// Makes a state from its printed form.
    public init(rawValue: String) { self.rawValue = rawValue }

    /// Copied in, and waiting for `resume`.
    public static let queued: Self = Self(rawValue: "queued")
    /// Some process is working on it now.
    public static let indexing: Self = Self(rawValue: "indexing")
    /// The person paused it.
    public static let paused: Self = Self(rawValue: "paused")
    /// Whole, and open to questions.
    public static let ready: Self = Self(rawValue: "ready")
    /// It could not be read; `failure` says why.
    public static let failed: Self = Self(rawValue: "failed")
  }

  /// Made from the content, so the same file has the same id in every library.
  public let id: String
  /// The file's name. Two documents may share one.
  public let name: String
  /// The file's own title, or else its name, unless the person changed it.
  public let title: String
  /// The file's own author, unless the person changed it.
  public let author: String?
  /// Such as `pdf` or `epub`; nil until the document has been read.
  public let format: String?
  /// The path that it was added from. The file need not be there any more.
  public let origin: String
  /// The size of the original, in bytes.
  public let size: Int
  /// When it was added.
  public let added: Date
  /// The number of physical pages.
  public let pages: Int
  /// Pages that are pictures, with no text to search.
  public let scannedPages: Int
  /// Chapters that the file lists and does not hold, as in a damaged EPUB.
  public let missingChapters: Int
  /// The number of indexed passages.
  public let passages: Int
  /// The last physical page that questions may see; nil when there is no limit.
  public let position: Int?
  /// Such as `make: Honda`.
  public internal(set) var tags: [String: String] = [:]
  /// True once questions can see it. It stays so while it gets vectors or is rebuilt.
  public let isAskable: Bool
  /// Why it could not be read.
  public let failure: FolioError?

  package let key: Int
  /// SHA-256 of the original.
  package let hash: String
  package let isEnglish: Bool
  /// What made its vectors.
  package let embedder: String?
  package let needsReading: Bool
  package let wantsVectors: Bool
  package let isPaused: Bool
  /// Readings that were begun and never ended, as when the process died.
  package let attempts: Int
  var isClaimed: Bool = false

  /// Where it is in the queue.
  public var state: State {
    failure != nil ? .failed : isPaused ? .paused : isClaimed ? .indexing : isAskable ? .ready : .queued
  }

  /// False while it can be found only by its words, as after a quick add.
  public var hasVectors: Bool { embedder != nil }

  /// Enough of the id to tell documents apart.
  package var shortID: String { String(id.prefix(8)) }
}

extension Document {
  static let selection: String = """
    SELECT id, name, title, author, format, origin, size, added, page_count, scanned_pages, passage_count, position,
      askable, key, hash, english, embedder, needs_reading, wants_vectors, paused, attempts,
      failure_code, failure_cause, failure_next, missing_chapters
    FROM documents LEFT JOIN indexes ON document = key WHERE stage = 'stored'
    """

  init(_ row: Row) {
    self.init(
      id: row[0].text, name: row[1].text, title: row[2].text, author: row[3].optionalText, format: row[4].optionalText,
      origin: row[5].text, size: row[6].int, added: Date(timeIntervalSince1970: row[7].double), pages: row[8].int,
      scannedPages: row[9].int, missingChapters: row[24].int, passages: row[10].int, position: row[11].optionalInt,
      isAskable: row[12].bool,
      failure: row[21].optionalText.map { FolioError(FolioError.Code(rawValue: $0), row[22].text, next: row[23].text) },
      key: row[13].int, hash: row[14].text, isEnglish: row[15].bool, embedder: row[16].optionalText,
      needsReading: row[17].bool, wantsVectors: row[18].bool, isPaused: row[19].bool, attempts: row[20].int)
  }
}
