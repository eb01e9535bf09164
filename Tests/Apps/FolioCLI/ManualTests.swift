import Foundation
import TestSupport
import Testing

@testable import FolioCLI

@Suite struct ManualTests {
  @Test func commandReferenceIsCurrent() async throws {
    let page = try String(contentsOf: Checkout.root.appending(path: "docs/commands.md"), encoding: .utf8)
    let isCurrent = try await Shell().run("reference").output == page
    #expect(isCurrent, "Run `./folio reference > docs/commands.md`.")
  }

  @Test func manualPageEscapesWhatRoffWouldObey() {
    let root = Command("folio", "Root.", subcommands: [Command("odd", #".so a\b “c” `--d`"#) { _ in }])
    let page = Reference(of: root).manualPage(dated: Date(timeIntervalSince1970: 0))
    #expect(page.hasPrefix(".TH FOLIO 1 1970-01-01 "))
    #expect(page.contains(".SS folio odd\n" + #"\&.so a\eb \[u201C]c\[u201D] \fB\-\-d\fR"# + "\n"))
  }

  @Test(arguments: [
    ("su", ["summarize", "suggest"]), ("help mod", ["model"]), ("--json model ins", ["install", "inspect"]),
    ("ask --qu", ["--quote"]), ("ask -- --qu", []), ("ask --in ", ["a b.txt"]), ("show ", ["a b.txt"]),
    ("show a ", []), ("remove a ", ["a b.txt"]), ("--library Other show ", []), ("library use O", ["Other"]),
    ("config set offl", ["offline"]), ("search --limit ", []),
  ])
  func tabOffersWhatCanComeNext(line: String, expected: [String]) async throws {
    let shell = try Shell()
    try shell.scratch.write("Some words to read.", to: "a b.txt")
    await shell.run("add", "--quick", shell.scratch["a b.txt"].path)
    await shell.run("library", "create", "Other")
    let outcome = await shell.run(["completions", "next", "--json", "--"] + line.components(separatedBy: " "))
    #expect(try outcome.json()["words"] as? [String] == expected)
  }

  @Test(arguments: [(["add", "x", ""], true), (["ask", "--file", ""], true), (["ask", ""], false)])
  func tabOffersFilesOnlyForAPath(line: [String], takesFiles: Bool) {
    #expect(Completion(of: line, with: .root).takesFiles == takesFiles)
  }

  @Test(arguments: [
    ("rm", "`remove`"), ("version", "`--version`"), ("Who did it?", "`folio ask`"), ("My book.pdf", "`folio add`"),
  ])
  func unknownCommandGetsAHint(word: String, hint: String) async throws {
    #expect(try await Shell().run(word).error.contains(hint))
  }

  @Test func narrowHelpKeepsAnOptionWithItsValue() {
    let lines = Command.ask.help(path: ["folio", "ask"], width: 40).rendered(inColour: false).split(separator: "\n")
    #expect(lines.allSatisfy { $0.count(where: { $0 == "[" }) == $0.count(where: { $0 == "]" }) })
  }
}
