import FolioKit

private let place: Parameter<[String]> = .arguments(
  "PAGE", required: false,
  "The last page read: 73, @12, 40%, or “210 of 640” from another edition. “chapter 3” means its end; “start of chapter 3” hides it."
)
private let after: Parameter<String?> = .option("after", "WORDS", "The last words read.")
private let clear: Parameter<Bool> = .flag("clear", "Lift the limit.")

extension Command {
  static let position: Command = Command(
    "position", "Show or set how far you have read. Nothing past it is ever shown.",
    details: "Only whole pages count: a page that you have read in part stays hidden until you finish it.",
    parameters: [Parameter.document, place, after, clear],
    examples: [
      "folio position hound 73", "folio position hound chapter 3", "folio position hound start of chapter 4",
      "folio position hound --after \"a gigantic hound\"",
    ]
  ) { context in
    let marks = [
      context[place].isEmpty ? nil : ReadingMark.parsing(context[place].joined(separator: " ")),
      context[after].map(ReadingMark.words),
    ].compactMap { $0 }
    guard marks.count + (context[clear] ? 1 : 0) <= 1 else {
      throw context.misuse("Give only one of PAGE, --after and --clear.")
    }
    let (library, document) = try await context.namedDocument()
    let position =
      marks.isEmpty && !context[clear] ? document.position : try await library.setPosition(marks.first, in: document)
    let label = try await library.label(ofPage: position ?? 0, in: document)
    let progress = try await library.progress(through: position ?? 0, in: document)
    context.console.paragraph(Text(try await library.describePosition(position, in: document)).oneLine)
    if case .section(let section) = marks.first?.form {
      context.console.paragraph(
        "That takes \(section) as finished. If you have yet to read it: `folio position \(context[.document]) start of \(section)`."
      )
    }
    try context.console.json([
      "position": position, "label": label, "section": progress?.title, "sectionFinished": progress?.isFinished,
    ])
  }
}
