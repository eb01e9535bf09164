import FolioStore
import FolioText
import FolioValues
import Foundation

extension ScopedView {
  /// Every occurrence of `text`, in page order, each with the sentences around it. Only case and the kind of
  /// white space may differ. Pages are read one by one, since the index holds stems and no punctuation.
  package func occurrences(of text: String, section: String?, limit: Int) throws -> [SearchResult] {
    let wanted = Self.folded(text.trimmingCharacters(in: .whitespacesAndNewlines)).map(\.scalar)
    guard !wanted.isEmpty else { return [] }
    var results: [SearchResult] = []
    for document in documents {
      let sections = Sections(try outline(of: document.id))
      try forEachPage(of: document.id) { page in
        guard results.count < limit else { return }
        let scalars = Self.folded(page.text)
        let found = scalars.map(\.scalar).ranges(of: wanted)
        let sentences = found.isEmpty ? [] : Sentence.split(page.text)
        for match in found {
          let range = scalars[match.lowerBound].range.lowerBound..<scalars[match.upperBound - 1].range.upperBound
          let headingPath = sections.headingPath(sections.ordinal(page: page.number, offset: range.lowerBound))
          guard section.map({ SectionName($0).matches(headingPath) }) != false else { continue }
          let around = sentences.filter { $0.range.overlaps(range) }.map(\.range)
          let start = min(around.first?.lowerBound ?? .max, range.lowerBound)
          let end = max(around.last?.upperBound ?? 0, range.upperBound)
          results.append(
            SearchResult(
              place: Place(page, of: document), section: headingPath.last, text: page.text[bytes: start..<end],
              matches: [range.lowerBound - start..<range.upperBound - start], score: 1, match: .keyword))
        }
      }
    }
    return Array(results.prefix(limit))
  }

  private static func folded(_ text: String) -> [(scalar: UInt32, range: Range<Int>)] {
    var result: [(scalar: UInt32, range: Range<Int>)] = []
    var offset = 0
    for scalar in text.unicodeScalars {
      let value: UInt32 =
        switch scalar.value {
        case 0...0x20, 0xA0: 0x20
        case 0x41...0x5A: scalar.value | 0x20
        case 0x2018, 0x2019: 0x27
        case 0x201C, 0x201D: 0x22
        case 0..<0x80: scalar.value
        default: scalar.properties.lowercaseMapping.unicodeScalars.first?.value ?? scalar.value
        }
      let end = offset + UTF8.width(scalar)
      if value != 0x20 || result.last?.scalar != 0x20 { result.append((value, offset..<end)) }
      offset = end
    }
    return result
  }
}
