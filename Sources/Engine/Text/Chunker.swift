import FolioValues

/// Where a passage stands in its page.
package struct Chunk: Sendable, Hashable {
  /// A heading longer than this is cut in index text, where it must not crowd out the passage.
  private static let longestTitle: Int = 100
  private static let longestHeader: Int = 600

  package let range: Range<Int>
  /// The head of the table that the passage continues; empty if there is none.
  package let header: Range<Int>

  package init(range: Range<Int>, header: Range<Int> = 0..<0) {
    self.range = range
    self.header = header
  }

  /// What is indexed and reranked: the nearest two headings and the table's header say what the passage is about.
  package func indexText(in page: String, under headingPath: [String]) -> String {
    let text = page[bytes: range]
    let opening = headingPath.isEmpty ? [] : text.utf8.split(separator: 0x0A, maxSplits: 2).prefix(2)
    let titles = headingPath.suffix(2).filter { title in !opening.contains { $0.starts(with: title.utf8) } }.map {
      String($0.prefix(Self.longestTitle))
    }
    return
      (titles + (header.isEmpty ? [] : [String(page[bytes: header].prefix(Self.longestHeader))] + group(in: page)) + [
        text
      ]).joined(separator: "\n")
  }

  /// The line, between the table's head and the passage, that names the group of rows in which the passage starts.
  private func group(in page: String) -> [String] {
    let start = max(header.upperBound, range.lowerBound - 4096)
    guard start < range.lowerBound, page[bytes: range].utf8.prefix(while: { $0 != 0x0A }).contains(0x7C) else {
      return []
    }
    let lines = page[bytes: start..<range.lowerBound].utf8.split(separator: 0x0A, omittingEmptySubsequences: false)
    guard let name = lines.dropFirst().dropLast().last(where: { !$0.isEmpty && !$0.contains(0x7C) }),
      name.count <= Self.longestTitle
    else { return [] }
    return [String(decoding: name, as: UTF8.self)]
  }
}

/// Cuts a page into passages of whole sentences.
package struct Chunker: Sendable {
  /// The most words in a passage.
  package let size: Int
  /// Up to this many words of whole sentences are repeated from the passage before.
  package let overlap: Int

  package init(size: Int = 120, overlap: Int = 0) {
    self.size = max(size, 1)
    self.overlap = min(max(overlap, 0), self.size / 2)
  }

  /// `breaks` are the offsets of the page's headings, at which a passage starts. So does one where a licence, say,
  /// meets the text.
  package func cut(_ text: String, breaks: [Int] = [], blocks: [Block] = []) -> [Chunk] {
    let sentences = Sentence.split(text, longest: size * 3 / 4)
    var starts = [0]
    var words = 0
    var remaining =
      (breaks
      + zip(blocks, blocks.dropFirst()).filter { $0.role.isText != $1.role.isText && $0.kind != .heading }.map(
        \.1.range.lowerBound)).sorted()[...]
    for (index, sentence) in sentences.enumerated() {
      let isHeading = remaining.first.map { $0 < sentence.range.upperBound } ?? false
      remaining = remaining.drop { $0 < sentence.range.upperBound }
      // A heading or a line left alone above the next heading joins it, as it would say nothing by itself.
      if isHeading, words > size / 10 {
        starts.append(index)
        words = 0
      }
      words += sentence.words
    }
    return zip(starts, starts.dropFirst() + [sentences.count]).flatMap { pack($0..<$1, of: sentences, blocks: blocks) }
  }

  /// Makes the passages of a section about equally long, so that none is a scrap, and prefers to cut between blocks.
  private func pack(_ section: Range<Int>, of sentences: [Sentence], blocks: [Block]) -> [Chunk] {
    var cuts: [Chunk] = []
    var left = sentences[section].reduce(0) { $0 + $1.words }
    var start = section.lowerBound
    let room = size - overlap
    while start < section.upperBound {
      let ideal = left / ((left + room - 1) / room)
      var best = (end: start + 1, words: sentences[start].words, cost: Int.max)
      var words = 0
      for index in start..<section.upperBound {
        words += sentences[index].words
        if words > room { break }
        let breaks = index + 1 < section.upperBound ? sentences[index + 1].breaks : 2
        let strandsHeading = breaks == 2 && sentences[index].breaks == 2 && sentences[index].words < 8 && words < left
        let place = sentences[index].range.lowerBound
        let strandsHead = words < left && blocks.block(at: place)?.head.contains(place) == true
        let cost = abs(words - ideal) + (strandsHead ? 8 : strandsHeading ? 3 : 2 - breaks) * room / 8
        if cost <= best.cost { best = (index + 1, words, cost) }
      }
      var first = start
      var repeated = 0
      while first > section.lowerBound, repeated + sentences[first - 1].words <= overlap {
        first -= 1
        repeated += sentences[first].words
      }
      let range = sentences[first].range.lowerBound..<sentences[best.end - 1].range.upperBound
      cuts.append(Chunk(range: range, header: Self.head(ofRow: first, in: sentences, blocks: blocks)))
      left -= best.words
      start = best.end
    }
    return cuts
  }

  /// As much of a table's head as comes before the sentence at `index`. Where no reader has marked the table, that is
  /// its first row.
  package static func head(ofRow index: Int, in sentences: [Sentence], blocks: [Block]) -> Range<Int> {
    let start = sentences[index].range.lowerBound
    if let table = blocks.block(at: start), table.kind == .table {
      return table.head.clamped(to: 0..<max(start - 1, 0))
    }
    guard sentences[index].isTableRow else { return 0..<0 }
    var first = index
    // A short line between rows is a subheading within the table.
    for earlier in (max(0, index - 200)..<index).reversed() {
      if sentences[earlier].isTableRow {
        first = earlier
      } else if sentences[earlier].words > 8 || first - earlier > 1 {
        break
      }
    }
    return first < index && sentences[first].words <= 40 ? sentences[first].range : 0..<0
  }
}
