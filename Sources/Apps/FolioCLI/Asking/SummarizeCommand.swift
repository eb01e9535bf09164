import FolioKit

extension Command {
  static let summarize: Command = Command(
    "summarize", "Summarize a document up to the reading position, or part of it.",
    details: "A model reads every page once, and what it writes is kept. Ctrl-C stops, and the same command goes on.",
    parameters: [Parameter.document, Parameter.pages, Parameter.section, Parameter.quote, Parameter.unread],
    examples: ["folio summarize hound --section \"chapter 3\"", "folio summarize hound --pages 100-120 --quote"]
  ) { context in
    if context[.pages] != nil, context[.section] != nil { throw context.misuse("Give --pages or --section, not both.") }
    let (library, document) = try await context.namedDocument()
    let stream = library.summarize(
      document, pages: context.pageRange, section: context[.section], quotesOnly: context[.quote],
      includingUnread: context[.unread])
    let answer = try await AnswerPrinter.show(
      stream, on: context.console, options: AskOptions(quotesOnly: context[.quote]))
    try context.console.json(answer.json)
  }
}
