import CStemmer
import FolioCore

/// One of Snowball's stemmers, from libstemmer.
final class Stemmer {
  /// A stemmer keeps its result in itself, so only one thread may use it at a time.
  private static let made: Locked<[Language: Stemmer?]> = Locked([:])

  private let handle: OpaquePointer

  private init?(_ language: Language) {
    guard let handle = sb_stemmer_new(language.rawValue, "UTF_8") else { return nil }
    self.handle = handle
  }

  deinit { sb_stemmer_delete(handle) }

  /// `word` is in lowercase. It stays as it is if this build of the library lacks the language.
  static func stem(_ word: String, in language: Language) -> String {
    made.withLock { made in
      let stemmer = made[language] ?? Stemmer(language)
      made[language] = stemmer
      guard let handle = stemmer?.handle, let stem = sb_stemmer_stem(handle, word, Int32(clamping: word.utf8.count)),
        case let length = Int(sb_stemmer_length(handle)), length > 0
      else { return word }
      return String(decoding: UnsafeBufferPointer(start: stem, count: length), as: UTF8.self)
    }
  }
}
