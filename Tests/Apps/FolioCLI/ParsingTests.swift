import FolioKit
import Foundation
import Testing

@testable import FolioCLI

@Suite struct ParsingTests {
  private static let question: Parameter<String> = .argument("QUESTION", "What to ask.")
  private static let limit: Parameter<Int?> = .number("limit", in: 1...9, "How many.")
  private static let tags: Parameter<[String: String]> = .tags("Filter.")
  private static let root: Command = Command(
    "folio", "Root.",
    subcommands: [
      Command(
        "ask", "Ask it.", details: "More words.", parameters: [question, limit, tags], examples: ["folio ask why"]
      ) { _ in },
      Command("list", "List it.") { _ in },
    ])

  @Test(arguments: [
    "ask why --limit 3 --tag a=b=c --json", "--json --limit=3 ask --tag=a=b=c why",
    "--tag a=b=c ask --json --limit 3 -- why",
  ])
  func flagsStandAnywhere(line: String) throws {
    let parsed = try Invocation(parsing: line.split(separator: " ").map(String.init), with: Self.root)
    #expect(parsed[Self.question] == "why")
    #expect(parsed[Self.limit] == 3)
    #expect(parsed[Self.tags] == ["a": "b=c"])
    #expect(parsed[.json])
  }

  @Test(arguments: [["--", "--help"], ["-5"], ["-w or -x?"], ["-"], [""], ["help"]])
  func textThatLooksLikeAFlagStaysText(words: [String]) throws {
    #expect(try Invocation(parsing: ["ask"] + words, with: Self.root)[Self.question] == words.last)
  }

  @Test(arguments: [
    ("aks why", "`folio` has no command “aks”.\nDid you mean `ask`? See `folio --help`."),
    ("ask why --limt 3", "`folio ask` has no option “--limt”.\nDid you mean `--limit`? See `folio ask --help`."),
    ("--limit 3 list", "`folio list` has no option “--limit”.\nSee `folio list --help`."),
    ("ask", "`folio ask` needs QUESTION.\nSee `folio ask --help`."),
    (
      "ask why not",
      "“not” is one argument too many.\nPut quotes around words that belong together. See `folio ask --help`."
    ),
    ("ask why --limit", "--limit needs a value: --limit N.\nSee `folio ask --help`."),
    ("ask why --limit 10", "--limit needs a whole number from 1 to 9, not “10”.\nSee `folio ask --help`."),
    ("ask why --tag a", "--tag needs a name and a value, such as make=Honda, not “a”.\nSee `folio ask --help`."),
    ("ask why --yes=no", "--yes takes no value.\nSee `folio ask --help`."),
  ])
  func wrongUsageIsExplainedAndExitsWithTwo(line: String, message: String) async throws {
    var shell = try Shell()
    shell.root = Self.root
    let outcome = await shell.run(["--json"] + line.split(separator: " ").map(String.init))
    #expect(outcome.error == "folio: \(message)\n")
    #expect(outcome.status == 2)
    #expect(outcome.errorCode == "usage")
  }

  @Test(arguments: [["ask", "--help"], ["help", "ask"], ["-h", "ask"]])
  func helpComesFromTheDeclaration(words: [String]) async throws {
    var shell = try Shell()
    shell.root = Self.root
    let outcome = await shell.run(words)
    let start = """
      Ask it.

      Usage
        folio ask QUESTION [--limit N] [--tag K=V]…

      More words.

      Arguments
        QUESTION  What to ask.

      Options
        --limit N  How many.
        --tag K=V  Filter.

      """
    #expect(outcome.status == 0)
    #expect(outcome.output.hasPrefix(start))
    #expect(outcome.output.hasSuffix("Examples\n  folio ask why\n"))
  }

  @Test func everyExampleParses() throws {
    let examples = Command.root.family.flatMap(\.examples)
    #expect(!examples.isEmpty)
    for example in examples {
      // Only Folio's own part of a pipeline.
      let line = (example.firstRange(of: "folio ").map { example[$0.upperBound...] } ?? "").prefix {
        !"|<>".contains($0)
      }
      let words = line.matches(of: /'([^']*)'|"([^"]*)"|(\S+)/).map { String($0.1 ?? $0.2 ?? $0.3 ?? "") }
      #expect(throws: Never.self, "\(example)") { try Invocation(parsing: words, with: .root) }
    }
  }

  @Test func noCommandDeclaresANameTwice() {
    for command in Command.root.family {
      let names = (command.parameters + globalParameters).map(\.syntax.name) + command.subcommands.map { " \($0.name)" }
      #expect(Set(names).count == names.count, "\(command.name)")
    }
  }
}
