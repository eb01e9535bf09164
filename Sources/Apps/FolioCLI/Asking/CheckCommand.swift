import FolioKit

private let claim: Parameter<[String]> = .arguments("CLAIM", required: false, "A statement; - reads standard input.")

extension Command {
  static let check: Command = Command(
    "check", "Say whether the documents support a claim, contradict it, or do not hold it.",
    details: "It uses no language model. A claim of several sentences is supported only if each is.",
    parameters: [
      claim, Parameter.chosenDocuments, Parameter.chosenTags, Parameter.pages, Parameter.unread, Parameter.batch,
    ],
    examples: ["folio check \"The hub has eight gears.\""]
  ) { context in
    let text = try await context.text(context[claim].joined(separator: " "))
    guard text.allSatisfy(\.isWhitespace) == (context[.batch] != nil) else {
      throw context.misuse("Give either a claim or --batch.")
    }
    let library = try await context.library()
    let scope = try await context.scope(in: library)
    if let path = context[.batch] {
      try await Batch(context: context, library: library, scope: scope).run(path) {
        show(try await library.check($0, in: $1), on: context.console)
      }
    } else {
      let reply = show(try await library.check(text, in: scope), on: context.console)
      try context.console.json(reply)
    }
  }

  private static func show(_ check: ClaimCheck, on console: Console) -> JSONObject {
    let words: [ClaimCheck.Verdict: String] = [.supported: "Supported.", .contradicted: "Contradicted."]
    console.print(Text(words[check.verdict] ?? "Not found in these documents.", .bold))
    console.quote(check.citations)
    return check.json
  }
}

extension ClaimCheck {
  var json: JSONObject { ["verdict": verdict, "citations": citations.map(\.json)] }
}
