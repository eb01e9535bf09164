import FolioRetrieval
import FolioText
import FolioValues
import Foundation

/// A row of a table, with each cell under its column's head.
struct TableRow: Sendable {
  struct Cell: Sendable {
    let head: String
    let text: String
    /// With the scale that the table gives it. Nil for words, and for a number that can be read in two ways.
    let figure: Figure?

    /// The cell as an answer: "$177,866 million".
    var answer: String {
      guard let figure, figure.value < 0 || figure.scale != nil else { return text.replacing("$ ", with: "$") }
      return figure.text
    }
  }

  /// The least share of a label's terms by which it is named.
  private static let leastOfLabel: Double = 0.75
  private static let leaders: CharacterSet = CharacterSet(charactersIn: "_. ")

  let excerpt: Excerpt
  let label: String
  /// The line above that names its group of rows, or nothing.
  let group: String
  /// Those after the label that hold something.
  let cells: [Cell]
  /// The terms of the table, of the sentence that introduces it, of its section's heading and of the title.
  let setting: Set<String>
  /// Whether another row of its table has the same label, as each segment has its sales.
  private(set) var hasNamesake: Bool = false

  var name: String { group.isEmpty ? label : group + ": " + label }

  /// The rows of each table that a hit reaches into, in the order of the hits.
  static func all(in hits: some Sequence<Hit>) -> [TableRow] {
    var seen: Set<[String]> = []
    return hits.flatMap { hit in
      let (passage, range) = (Excerpt(hit.passage), hit.passage.chunk.range)
      return hit.passage.page.blocks.filter { table in
        table.kind == .table && table.role.isText && table.range.overlaps(range)
          && seen.insert([passage.document.id, "\(passage.page.number) \(table.range)"]).inserted
      }
      .flatMap { rows(of: $0, in: passage) }
    }
  }

  private static func rows(of table: Block, in passage: Excerpt) -> [TableRow] {
    let (text, all) = (passage.page.text, passage.indices(overlapping: table.range))
    guard let body = all.first.flatMap(passage.tableBody(around:)) else { return [] }
    let introduction = all.lowerBound > 0 ? passage.text(of: all.lowerBound - 1) : ""
    let hasExceptions = (text[bytes: table.head] + " " + introduction).contentTerms.contains("except")
    let setting = Set(
      Analyzer.terms(
        of: [text[bytes: table.range], introduction, passage.heading ?? "", passage.document.title].joined(
          separator: " ")))
    let scale = Units.scale(
      in: text[bytes: table.head.lowerBound..<max(table.header.lowerBound, table.head.lowerBound)])
    let rows: [TableRow] = body.filter { passage.sentences[$0].isTableRow && passage.sentences[$0].breaks > 0 }
      .compactMap { index in
        let row = passage.headedCells(of: index)
        // A leader may run from the label to the figures.
        guard let label = row.first?.text.trimmingCharacters(in: Self.leaders).nonEmpty else { return nil }
        let cells = row.dropFirst().filter { !$0.text.isEmpty }.map { head, text in
          // Outside English, 1.250 may be a thousand times what it seems.
          let isClear = passage.document.isEnglish || !text.contains { ".,".contains($0) }
          var figure = isClear ? Figure(cell: text) : nil
          // A note such as "in millions, except per share" does not say which rows it leaves out.
          let mayBeExcepted = hasExceptions && text.contains(".")
          if figure?.scale == nil, figure?.unit != "%", !(head + label).contains("%"), !mayBeExcepted {
            figure?.scale = Units.scale(in: head) ?? scale ?? Units.scale(in: row[0].head)
          }
          return Cell(head: head, text: text, figure: figure)
        }
        let group = passage.group(of: index).map { String(passage.text(of: $0).prefix { $0 != ":" }) }
        return cells.isEmpty
          ? nil
          : TableRow(
            excerpt: passage.choosing(index..<index + 1), label: label, group: group ?? "", cells: cells,
            setting: setting
          )
      }
    let counts = Dictionary(rows.map { ($0.label, 1) }, uniquingKeysWith: +)
    return rows.map { row in
      var row = row
      row.hasNamesake = counts[row.label] != 1
      return row
    }
  }

  func isNamed(by terms: Set<String>) -> Bool { share(namedBy: terms) >= Self.leastOfLabel }

  /// How much of the label the terms hold.
  func share(namedBy terms: Set<String>) -> Double {
    // Brackets hold a unit or a footnote's number, and so may a digit at the end.
    let bare = String(label.prefix { $0 != "(" }).contentTerms.filter { $0.count > 1 || terms.contains($0) }
    let own = bare.nonEmpty ?? label.contentTerms
    return Double(own.intersection(terms).count) / Double(max(own.count, 1))
  }

  /// The cells whose heads the terms name best. A term that every head has tells none from another.
  func cells(namedBy terms: Set<String>) -> [Cell] {
    let heads = cells.map { $0.head.contentTerms }
    let common = cells.count > 1 ? heads.reduce(heads[0]) { $0.intersection($1) } : []
    let named = heads.map { $0.intersection(terms).subtracting(common) }
    return cells.indices.filter { !named[$0].isEmpty && !named.contains(where: named[$0].isStrictSubset) }.map {
      cells[$0]
    }
  }
}

extension String {
  /// The terms of the words that carry meaning.
  var contentTerms: Set<String> { Set(Analyzer.terms(of: Word.split(self).filter { !StopWords.contains($0.text) })) }

  var years: Set<Int> { Set(Word.split(self).compactMap(\.text.year)) }

  /// The last year in a head or a label.
  var year: Int? { Word.split(self).last { Query.isYear($0.text) }.flatMap { Int($0.text) } }
}
