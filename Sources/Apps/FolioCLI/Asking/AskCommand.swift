import FolioCore
import FolioKit

private let question: Parameter<[String]> = .arguments(
  "QUESTION", required: false, "What to ask; - reads standard input. With none, a conversation starts.")
private let file: Parameter<String?> = .option("file", "PATH", "Add this file if it is new, and ask it alone.")
private let password: Parameter<String?> = .option("password", "P", "The password of the PDF given with --file.")
private let continues: Parameter<Bool> = .flag("continue", letter: "c", "Follow up the last question.")
private let general: Parameter<Bool> = .flag(
  "general", "If the documents have no answer, let the model give its own, labelled as such.")

extension Command {
  static let ask: Command = Command(
    "ask", "Answer a question, with the page and the words that prove it.",
    details: """
      The quote comes first. A language model then answers from the passages, and only what they support is shown. \
      Folio does the arithmetic. A question may name pages or a chapter.
      """,
    parameters: [
      question, Parameter.chosenDocuments, Parameter.chosenTags, Parameter.pages, file, password, Parameter.quote,
      continues, Parameter.unread, general, Parameter.batch,
    ],
    examples: [
      "folio ask --file manual.pdf \"What pressure should the rear tyre have?\"",
      "folio ask --continue \"And the front one?\"",
      "folio ask --in hound --quote \"What happens in chapter 2?\"",
    ]
  ) { context in
    let text = try await context.text(context[question].joined(separator: " "))
    let isConversation = context[question].isEmpty && context[.batch] == nil
    if context[.batch] != nil, !text.isEmpty { throw context.misuse("Give a question or --batch, not both.") }
    if context[general], context[.quote] {
      throw context.misuse("--general needs a language model, and --quote uses none.")
    }
    if context[.batch] == nil, text.allSatisfy(\.isWhitespace),
      !isConversation || !context.console.streams.isInteractive
    {
      throw context.misuse("Give a question.")
    }
    let library = try await context.library(creating: context[file] != nil)
    var added: [Document] = []
    if let path = context[file] {
      added = [try await context.add(path, to: library, options: AddOptions(password: context[password]))]
    }
    var scope = try await context.scope(in: library, adding: added)
    var options = AskOptions(
      quotesOnly: context[.quote], allowsGeneralAnswer: context[general], keepsHistory: context[.batch] == nil)
    if context[continues] {
      guard let last = try await library.history(in: scope, limit: 1).first?.answer else {
        throw FolioError(.notFound, "There is no earlier question to follow up.", next: "Ask without --continue.")
      }
      options.following = last
      if scope.documents == nil, !last.citations.isEmpty { scope.documents = last.citations.map(\.place.documentID) }
    }
    if let path = context[.batch] {
      try await Batch(context: context, library: library, scope: scope).run(path) {
        try await ask($0, of: library, in: $1, options: options, context).json
      }
    } else if isConversation {
      try await converse(with: library, in: scope, options: options, context)
    } else {
      let answer = try await ask(text, of: library, in: scope, options: options, context)
      try context.console.json(answer.json.merging(["id": answer.id]))
    }
  }

  private static func ask(_ text: String, of library: Library, in scope: Scope, options: AskOptions, _ context: Context)
    async throws -> Answer
  {
    try await AnswerPrinter.show(
      library.ask(text, in: scope, options: options), on: context.console, options: options)
  }

  private static func converse(with library: Library, in scope: Scope, options: AskOptions, _ context: Context)
    async throws
  {
    let previous = Locked(options.following)
    let forget = Session.SlashCommand(name: "new", help: "Forget the question before.") { _ in
      previous.withLock { $0 = nil }
    }
    try await Session(context: context, mode: "documents", library: { library.name }, commands: [forget]) { question in
      var options = options
      options.following = previous.withLock { $0 }
      let answer = try await ask(question, of: library, in: scope, options: options, context)
      previous.withLock { $0 = answer }
      try context.console.json(answer.json.merging(["id": answer.id]))
    }.run()
  }
}
