import FolioText
import FolioValues

/// Gathers the loose text of a marked-up document into paragraphs, headings, lists and tables.
final class BlockWriter {
  /// A place in the text.
  enum Mark {
    case section(String, level: Int)
    case printedPage(String)
    /// Where a word processor broke the page.
    case pageBreak
    case formFeed
  }

  enum Item {
    case line(String, Block.Kind, Block.Role, Paginator.Spacing)
    case heading(String, level: Int?, Block.Role)
    /// With the marks and footnotes of each row.
    case table(Table, Block.Role, asides: [[Item]])
    case mark(Mark)
    case footnote(String)
  }

  /// The body, or something within it that has text of its own, such as a cell or a text box.
  private struct Frame {
    var items: [Item] = []
    var text: InlineText = InlineText()
    var marker: String = ""
    var spacing: Paginator.Spacing = .blankLine
    var kind: Block.Kind = .paragraph
    /// What waits for the end of the line, so as not to cut its sentence.
    var deferred: [Item] = []
    var isInStruckText: Bool = false
  }

  let pages: Paginator
  var role: Block.Role = .body
  private var frame: Frame = Frame()
  private var outer: [Frame] = []

  init(pages: Paginator) { self.pages = pages }

  /// What the next line starts with, such as a bullet and a space.
  var marker: String {
    get { frame.marker }
    set { frame.marker = newValue }
  }

  /// What the next line is part of.
  var kind: Block.Kind {
    get { frame.kind }
    set { frame.kind = newValue }
  }

  var hasText: Bool { !frame.text.isBlank }

  /// Struck-out text is left out, so that it is never quoted as if it held, and is reported.
  func write(_ text: String, _ format: RunFormat = RunFormat()) {
    guard !format.isHidden, !text.isEmpty else { return }
    guard !format.isStruck else {
      if !frame.isInStruckText, !text.utf8.allSatisfy(\.isSpace) {
        pages.note(.struckText)
        frame.isInStruckText = true
      }
      if text.utf8.contains(where: \.isSpace) { frame.text.append(" ") }
      return
    }
    frame.isInStruckText = false
    frame.text.append(format.symbolFont?.shown(text) ?? text, at: format.position)
  }

  func write(formula: String) { frame.text.append(formula: formula) }

  func write(checkBox isChecked: Bool) { write(isChecked ? " [x] " : " [ ] ") }

  func endLine() throws {
    let raw = frame.text.take()
    frame.isInStruckText = false
    if let line = (frame.kind == .code ? raw.cleanedKeepingIndent : raw.cleaned).nonEmpty {
      try add(.line(frame.marker + line, frame.kind, role, frame.spacing))
      (frame.marker, frame.spacing) = ("", .nextLine)
    }
    try addDeferred()
  }

  func endBlock() throws {
    try endLine()
    frame.spacing = .blankLine
  }

  /// With a level, the heading also enters the outline.
  func endHeading(level: Int?) throws {
    if let title = frame.text.take().cleaned.nonEmpty { try add(.heading(frame.marker + title, level: level, role)) }
    (frame.marker, frame.spacing) = ("", .blankLine)
    try addDeferred()
  }

  /// In the body, a page may end within a paragraph. A heading or a table's row stays whole.
  func mark(_ mark: Mark, endsText: Bool) throws {
    if endsText && outer.isEmpty && hasText { try endBlock() }
    try add(.mark(mark))
  }

  func add(_ table: TableBuilder) throws {
    try endBlock()
    for item in table.items(role: role) { try add(item) }
  }

  func add(_ table: Table) throws {
    try endBlock()
    try add(.table(table, role, asides: []))
  }

  /// Sets what `body` writes after the present line, as a block apart.
  func addCallout(_ body: () throws -> Void) throws {
    frame.deferred += try capture(body).map { item in
      guard case .line(let text, .paragraph, let role, let spacing) = item else { return item }
      return .line(text, .callout, role, spacing)
    }
  }

  /// Sets what `body` writes at the foot of the page.
  func addFootnote(_ label: String, _ body: () throws -> Void) throws {
    let items = try capture(body)
    if let text = Self.text(of: items).nonEmpty { frame.deferred.append(.footnote(label + text)) }
  }

  /// Until `endCapture`, what is written is kept apart from the text around it.
  func startCapture() {
    outer.append(frame)
    frame = Frame()
  }

  func endCapture() throws -> [Item] {
    try endLine()
    defer { frame = outer.popLast() ?? Frame() }
    return frame.items
  }

  func capture(_ body: () throws -> Void) throws -> [Item] {
    startCapture()
    try body()
    return try endCapture()
  }

  /// The items in one line, as a cell holds them.
  static func text(of items: [Item]) -> String {
    items.compactMap { item -> String? in
      switch item {
      case .line(let text, let kind, _, _): kind == .code ? text.cleaned : text
      case .heading(let text, _, _): text
      case .table(let table, _, _):
        ([table.caption] + table.rows.map { $0.compactMap(\.text.nonEmpty).joined(separator: ", ") })
          .compactMap(\.nonEmpty).joined(separator: "; ").nonEmpty
      case .mark, .footnote: nil
      }
    }.joined(separator: " ")
  }

  /// The items that `text(of:)` leaves out.
  static func asides(in items: [Item]) -> [Item] {
    items.flatMap { item -> [Item] in
      switch item {
      case .mark, .footnote: [item]
      case .table(_, _, let asides): Array(asides.joined())
      case .line, .heading: []
      }
    }
  }

  private func addDeferred() throws {
    guard !frame.deferred.isEmpty else { return }
    let items = frame.deferred
    frame.deferred = []
    for item in items {
      if case .footnote = item {} else { frame.spacing = .blankLine }
      try add(item)
    }
  }

  private func add(_ item: Item) throws {
    guard outer.isEmpty else { return frame.items.append(item) }
    switch item {
    case .line(let text, let kind, let role, let spacing): try pages.add(text, as: kind, role: role, after: spacing)
    case .heading(let title, let level, let role): try pages.addHeading(title, level: level, role: role)
    case .footnote(let text): pages.addFootnote(text)
    case .mark(.section(let title, let level)): pages.markSection(title, level: level)
    case .mark(.printedPage(let label)): try pages.turn(toPrintedPage: label)
    case .mark(.pageBreak): try pages.breakPage()
    case .mark(.formFeed): try pages.turnPage()
    case .table(let table, let role, let asides):
      let lines = table.lines()
      pages.startTable(table.head(from: lines), role: role)
      for (index, line) in lines.enumerated() {
        let own = index < asides.count ? asides[index] : []
        for case .mark(let mark) in own { try add(.mark(mark)) }
        if index >= table.headerRows { try pages.addRow(line) }
        for case .footnote(let text) in own { pages.addFootnote(text) }
      }
      try pages.endTable()
    }
  }
}
