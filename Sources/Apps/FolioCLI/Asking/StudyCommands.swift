import FolioCore
import FolioKit
import Foundation

private let count: Parameter<Int?> = .number("count", in: 1...200, "How many cards. The default is 10.")
private let ankiFile: Parameter<String?> = .option("export", "FILE", "Also write a new text file that Anki imports.")

extension Command {
  static let suggest: Command = Command(
    "suggest", "Suggest questions that a document answers.", parameters: [Parameter.document, Parameter.quote],
    examples: ["folio suggest kestrel"]
  ) { context in
    let (library, document) = try await context.namedDocument()
    if context.console.streams.isInteractive { context.console.progress("Finding questions") }
    let questions = try await library.suggestions(for: document, quotesOnly: context[.quote])
    context.console.endProgress()
    if questions.isEmpty { context.console.print("I found no question to suggest.") }
    for question in questions { context.console.paragraph(Text(question), hanging: 2) }
    try context.console.json(["questions": questions])
  }

  static let characters: Command = Command(
    "characters", "List who has appeared so far, and what is known of them.",
    parameters: [Parameter.document, Parameter.quote, Parameter.unread], examples: ["folio characters hound"]
  ) { context in
    let (library, document) = try await context.namedDocument()
    let console = context.console
    defer { console.endProgress() }
    let people = try await library.characters(
      in: document, quotesOnly: context[.quote], includingUnread: context[.unread]
    ) { console.progress("Finding the characters", fraction: $0) }
    if people.isEmpty { console.print("Nobody is named more than once in those pages.") }
    for person in people {
      let others = person.otherNames.isEmpty ? "" : " (\(person.otherNames.joined(separator: ", ")))"
      let pages = ": first on \(person.firstPlace.pageName), latest on \(person.latestPlace.pageName)"
      console.paragraph(Text(person.name, .bold) + Text(others + pages).oneLine, hanging: 4)
      let words = person.source == .quote ? "“\(person.description)”" : person.description
      console.paragraph("\(Text(words).oneLine) \(person.citations.pagesInBrackets)\n", indent: 2, hanging: 2)
    }
    try console.json(["characters": people.map(\.json)])
  }

  static let cards: Command = Command(
    "cards", "Make questions and answers to study a document by.",
    details: "With --quote, each card is a sentence with a gap.",
    parameters: [Parameter.document, Parameter.pages, Parameter.section, count, ankiFile, Parameter.quote],
    examples: ["folio cards kestrel --section \"chapter 4\" --export battery.txt"]
  ) { context in
    let (library, document) = try await context.namedDocument()
    let (console, file) = (context.console, try context[ankiFile].map(context.file(at:)))
    if let file, FileManager.default.fileExists(atPath: file.path) {
      throw FolioError(.alreadyExists, "\(file.lastPathComponent) exists already.", next: "Choose another name.")
    }
    defer { console.endProgress() }
    let cards = try await library.flashcards(
      for: document, pages: context.pageRange, section: context[.section], count: context[count] ?? 10,
      quotesOnly: context[.quote]
    ) { console.progress("Making cards", fraction: $0) }
    if cards.isEmpty { console.print("I found nothing to ask on those pages.") }
    for card in cards {
      console.paragraph(Text(card.question, .bold), hanging: 2)
      console.paragraph(
        "\(Text(card.answer).oneLine) (\(Text(card.citation.place.pageName, .accent).oneLine))\n", indent: 2, hanging: 2
      )
    }
    if let file, !cards.isEmpty {
      try AtomicFile.create(file) { try $0.write(contentsOf: Data(cards.ankiText(deck: document.title).utf8)) }
      console.print("Saved \(cards.count.counted("card")) in \(context[ankiFile] ?? ""). In Anki, choose File, Import.")
    }
    try console.json([
      "cards": cards.map { ["question": $0.question, "answer": $0.answer, "citation": $0.citation.json] as JSONObject }
    ])
  }
}
