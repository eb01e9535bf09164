import FolioRetrieval
import FolioText

/// A name as a text spells it, such as "Dr. James Mortimer".
struct PersonName: Sendable, Hashable {
  /// Titles of different kinds are never one person's: Mr and Mrs, or Miss and Mrs.
  enum Title: Sendable {
    case man, woman, unmarriedWoman, rank
  }

  private static let titles: [String: Title] = [
    (Title.man, "mr sir lord king prince count duke baron uncle father brother monsieur master"),
    (.woman, "mrs ms lady queen princess countess duchess baroness aunt mother sister madame madam mme"),
    (.unmarriedWoman, "miss mademoiselle mlle"),
    (.rank, "dr doctor professor captain colonel major general lieutenant sergeant admiral commander inspector"),
  ].reduce(into: [:]) { titles, kind in for word in kind.1.split(separator: " ") { titles[String(word)] = kind.0 } }

  let title: Title?
  /// Folded, without the title.
  let words: [String]

  var isWomans: Bool { title == .woman || title == .unmarriedWoman }

  /// The runs of capitalised words in a sentence. `isName` says whether one that opens a sentence is more than that.
  static func all(in sentence: String, isName: (String) -> Bool) -> [(name: PersonName, range: Range<Int>)] {
    var runs: [[Word]] = []
    var (previous, isOpen): (Word?, Bool) = (nil, false)
    for word in Word.split(sentence) {
      defer { previous = word }
      let gap = previous.map { sentence[bytes: $0.range.upperBound..<word.range.lowerBound] }
      let goesOn = gap == " " || gap == ". " && previous.map { titles[$0.text] != nil || $0.text.count == 1 } == true
      let spelling = sentence[bytes: word.range]
      guard spelling.first?.isUppercase == true, spelling.last?.isLowercase == true, !StopWords.contains(word.text),
        titles[word.text] != nil || isName(word.text) || goesOn && isOpen
      else {
        isOpen = false
        continue
      }
      if isOpen, goesOn { runs[runs.count - 1].append(word) } else { runs.append([word]) }
      isOpen = true
    }
    return runs.compactMap { run in
      let words = run.map(\.text).drop { titles[$0] != nil }
      return words.isEmpty
        ? nil
        : (
          PersonName(title: titles[run[0].text], words: Array(words)),
          run[0].range.lowerBound..<run[run.count - 1].range.upperBound
        )
    }
  }

  func mayShareBearer(with other: PersonName) -> Bool {
    title == other.title || [title, other.title].contains { $0 == nil || $0 == .rank }
  }

  /// Whether the other has all of this name, and says more.
  func isShort(for other: PersonName) -> Bool {
    guard self != other, mayShareBearer(with: other), Set(words).isSubset(of: other.words) else { return false }
    return words.count < other.words.count || title == nil || title == .rank && other.title != nil
  }
}
