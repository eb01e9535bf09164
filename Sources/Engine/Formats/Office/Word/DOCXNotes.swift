/// A Word document's footnotes or endnotes, which are numbered in the order that the text refers to them.
struct DOCXNotes {
  private var unread: [String?: Element]
  private var labels: [String?: String] = [:]
  private let numbering: ListNumber
  private var next: Int

  /// `kind` is `footnote` or `endnote`.
  init(_ kind: String, of main: OfficePart, settings: Element?) throws {
    let notes = try main.archive.xml(main.name(ofType: kind + "s"))?.children(kind) ?? []
    unread = Dictionary(notes.map { ($0["id"], $0) }) { first, _ in first }
    let properties = settings?.child(kind + "Pr")
    numbering = ListNumber(word: properties?.child("numFmt")?["val"] ?? (kind == "endnote" ? "lowerRoman" : "decimal"))
    next = properties?.child("numStart")?.number("val") ?? 1
  }

  /// The note's label, and the note itself the first time. One with a mark of its own has that in its text.
  mutating func take(_ reference: Element) -> (label: String, note: Element?) {
    let id = reference["id"]
    if labels[id] == nil, !reference.isSet("customMarkFollows") {
      labels[id] = "[\(numbering.text(of: next))] "
      next += 1
    }
    return (labels[id] ?? "", unread.removeValue(forKey: id))
  }
}
