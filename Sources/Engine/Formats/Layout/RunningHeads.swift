import PDFWire

/// Takes running heads, feet and page numbers off pages, by comparing each page with those around it.
/// A repeated line stays where it first appears, so that no words leave the document.
struct RunningHeads {
  typealias Cleared = (layout: PageLayout, printed: PageEdges.Printed?)

  /// Pages to each side. It covers heads that differ between left and right pages.
  private static let reach: Int = 4

  private var window: [(layout: PageLayout, edges: PageEdges)] = []
  /// The first page in the window that has not been handed back.
  private var next: Int = 0
  private var pageCount: Int = 0
  private var seen: Set<String>

  init(title: String) { seen = [title] }

  /// Takes the next page, and hands back an earlier one once enough of its neighbours are known.
  mutating func add(_ layout: PageLayout) -> Cleared? {
    pageCount += 1
    window.append((layout, PageEdges(layout, number: pageCount)))
    return window.count - next > Self.reach ? clearNext() : nil
  }

  mutating func finish() -> [Cleared] { (next..<window.count).map { _ in clearNext() } }

  private mutating func clearNext() -> Cleared {
    var (layout, edges) = window[next]
    let others = window.indices.filter { $0 != next }.map { window[$0].edges.lines }
    let printed = pageNumber(among: edges.lines, others: others)
    var cleared: [Int: [Fragment]] = [:]
    for (lines, inwards) in [(edges.top, 1), (edges.bottom, -1)] {
      var running: [(row: Int, words: String)] = []
      for line in lines {
        let number = line.numbers.first { $0.printed == printed }
        if let number, number.rest.isEmpty {
          cleared[line.row] = []
        } else if line.isInMargin && repeats(line, rest: number?.rest, in: others) {
          running.append((line.row, number?.rest ?? line.texts.joined(separator: " ")))
        } else {
          if let number, line.isInMargin, layout.rows[line.row][number.fragment].pieces.count == 1,
            Self.standsApart(line.row, from: line.row + inwards, in: layout.rows)
          {
            cleared[line.row] = layout.rows[line.row].enumerated().filter { $0.0 != number.fragment }.map(\.1)
          }
          break
        }
      }
      while let last = running.last, cleared[last.row + inwards] == nil,
        !Self.standsApart(last.row, from: last.row + inwards, in: layout.rows)
      {
        running.removeLast()
      }
      for (row, words) in running where cleared[row] == nil {
        cleared[row] = []
        guard seen.insert(words).inserted else { continue }
        let kept = layout.rows[row].filter { $0.pieces.count > 1 || words.contains($0.text) }
        if inwards > 0 { layout.heads.append(kept) } else { layout.feet.insert(kept, at: 0) }
      }
    }
    for (row, fragments) in cleared { layout.rows[row] = fragments }
    if next == Self.reach { window.removeFirst() } else { next += 1 }
    return (layout, printed)
  }

  /// The number that counts on from page to page. Two other pages must agree, or one if the number is an expected one.
  private func pageNumber(among lines: [PageEdges.Line], others: [[PageEdges.Line]]) -> PageEdges.Printed? {
    func isLikely(_ line: PageEdges.Line, _ rest: String) -> Bool { line.isInMargin || rest.isEmpty }
    let scored = lines.flatMap { line in line.numbers.filter { isLikely(line, $0.rest) } }.map { number in
      let agreeing = others.count { page in
        page.contains { line in line.numbers.contains { $0.printed == number.printed && isLikely(line, $0.rest) } }
      }
      let isExpected = number.printed.isRoman || (number.printed.offset == 0 && number.rest.isEmpty)
      return (printed: number.printed, votes: agreeing + (isExpected ? 1 : 0))
    }
    return scored.max { $0.votes < $1.votes }.flatMap {
      $0.votes >= ($0.printed.isRoman ? 2 : min(2, pageCount)) ? $0.printed : nil
    }
  }

  private func repeats(_ line: PageEdges.Line, rest: String?, in others: [[PageEdges.Line]]) -> Bool {
    let words = line.texts.sorted()
    let pages = others.count { page in
      page.contains { other in
        guard abs(other.midY - line.midY) < 3 else { return false }
        return rest == nil ? other.texts.sorted() == words : other.numbers.contains { $0.rest == rest }
      }
    }
    return pages >= (rest == nil ? 2 : 1)
  }

  /// A table's head repeats too, but it sits close on rows like itself.
  private static func standsApart(_ row: Int, from inner: Int, in rows: [[Fragment]]) -> Bool {
    guard rows.indices.contains(inner) else { return false }
    let (outer, body) = (rows[row].bounds, rows[inner].bounds)
    let gap = max(body.top - outer.bottom, outer.top - body.bottom) / rows[inner][0].size
    guard rows[row].count > 1, rows[inner].count > 1 else { return gap > 0.25 || rows[inner][0].table != nil }
    return gap > (inner > row ? 2.5 : 1.5)
  }
}
