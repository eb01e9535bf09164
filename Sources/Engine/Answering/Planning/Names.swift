import FolioRetrieval
import FolioText

/// Finds names by their capitals.
enum Names {
  /// The search terms of the names in a sentence.
  static func terms(in sentence: String) -> Set<String> {
    Set(ranges(in: sentence).flatMap { Analyzer.terms(of: sentence[bytes: $0]) })
  }

  /// Runs of capitalised words in one sentence. Its first word counts only as the start of a longer name.
  static func ranges(in sentence: String) -> [Range<Int>] {
    var names: [Range<Int>] = []
    var opening: Range<Int>?
    let bytes = Array(sentence.utf8)
    for (index, word) in Word.split(sentence).enumerated() {
      guard sentence[bytes: word.range].first?.isUppercase == true, !StopWords.contains(word.text) else { continue }
      if let last = names.last, last.upperBound + 1 == word.range.lowerBound, bytes[last.upperBound] == 0x20 {
        names[names.count - 1] = last.lowerBound..<word.range.upperBound
      } else {
        names.append(word.range)
        // Speech opens with a capital too.
        let opensSpeech = word.range.lowerBound > 0 && bytes[word.range.lowerBound - 1] != 0x20
        if index == 0 { opening = word.range } else if opensSpeech { names.removeLast() }
      }
    }
    return names.filter { $0 != opening }
  }
}
