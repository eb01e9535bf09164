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

  /// Made from the content, so the same file has the same id in every library. A new edition of a linked file keeps it.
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
  /// Pages that are pictures in which no words were recognised.
  public let scannedPages: Int
  /// Chapters that the file lists and does not hold, as in a damaged EPUB.
  public let missingChapters: Int
  /// The number of indexed passages.
  public let passages: Int
  /// The last physical page that questions may see; nil when there is no limit.
  public let position: Int?
  /// Such as `make: Honda`.
  public package(set) var tags: [String: String] = [:]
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
  package var isLeased: Bool = false
  /// What else the file holds that could not be read.
  package var omissions: [Omission] = []

  /// Where it is in the queue.
  public var state: State {
    failure != nil ? .failed : isPaused ? .paused : isLeased ? .indexing : isAskable ? .ready : .queued
  }

  /// False while it can be found only by its words, as after a quick add.
  public var hasVectors: Bool { embedder != nil }

  /// True while it answers from an earlier reading, and the queue is to read it again.
  package var awaitsRereading: Bool { isAskable && needsReading && failure == nil }

  /// Enough of the id to tell documents apart.
  package var shortID: String { String(id.prefix(8)) }

  /// True when its pages can be drawn as they look.
  package var hasPageImages: Bool { format == "pdf" || format == "image" }

  package init(
    id: String, name: String, title: String, author: String?, format: String?, origin: String, size: Int, added: Date,
    pages: Int, scannedPages: Int, missingChapters: Int, passages: Int, position: Int?, tags: [String: String] = [:],
    isAskable: Bool, failure: FolioError?, key: Int, hash: String, isEnglish: Bool, embedder: String?,
    needsReading: Bool, wantsVectors: Bool, isPaused: Bool, attempts: Int, isLeased: Bool = false
  ) {
    self.id = id
    self.name = name
    self.title = title
    self.author = author
    self.format = format
    self.origin = origin
    self.size = size
    self.added = added
    self.pages = pages
    self.scannedPages = scannedPages
    self.missingChapters = missingChapters
    self.passages = passages
    self.position = position
    self.tags = tags
    self.isAskable = isAskable
    self.failure = failure
    self.key = key
    self.hash = hash
    self.isEnglish = isEnglish
    self.embedder = embedder
    self.needsReading = needsReading
    self.wantsVectors = wantsVectors
    self.isPaused = isPaused
    self.attempts = attempts
    self.isLeased = isLeased
  }
}
