/// The caches of earlier prompts, so that requests of several kinds can take turns without reading their
/// instructions or their conversation again.
struct ParkedPrompts {
  struct Entry {
    let tokens: [Int32]
    /// How many of them were computed as a fresh start would compute them.
    let exact: Int
    let state: [UInt8]
  }

  /// Bytes in all: 800 tokens of a 2B model.
  private static let budget: Int = 64_000_000
  /// Bytes in one entry. The rest of a longer prompt is read again.
  static let largest: Int = budget / 4 * 3

  /// The oldest first.
  private var entries: [Entry] = []

  mutating func add(_ entry: Entry) {
    entries.append(entry)
    while entries.reduce(0, { $0 + $1.state.count }) > Self.budget { entries.removeFirst() }
  }

  /// Removes the entry that has the longest start in common with the prompt, if that is at least `least` tokens.
  mutating func take(sharing least: Int, with prompt: [Int32]) -> Entry? {
    let shared = entries.map { $0.tokens.sharedPrefix(with: prompt) }
    guard let most = shared.max(), most >= least, let index = shared.lastIndex(of: most) else { return nil }
    return entries.remove(at: index)
  }
}

extension [Int32] {
  func sharedPrefix(with other: [Int32]) -> Int { zip(self, other).prefix { $0 == $1 }.count }
}
