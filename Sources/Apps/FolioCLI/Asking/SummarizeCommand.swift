import FolioKit

extension Command {
  static let summarize: Command = Command(
    "summarize", "Summarize a document up to the reading position, or part of it.",
    details: "A long range is summarized in parts of equal length, each with its pages.",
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

  static let suggest: Command = Command(
    "suggest", "Suggest questions that a document answers.", parameters: [Parameter.document],
    examples: ["folio suggest kestrel"]
  ) { context in
    let (library, document) = try await context.namedDocument()
    let questions = try await library.suggestions(for: document)
    if questions.isEmpty { context.console.print("There is too little text to suggest a question.") }
    for question in questions { context.console.paragraph(Text(question), hanging: 2) }
    try context.console.json(["questions": questions])
  }
}
