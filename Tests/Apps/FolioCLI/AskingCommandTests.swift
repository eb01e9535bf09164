import FolioKit
import Foundation
import TestSupport
import Testing

@testable import FolioCLI

/// On keywords alone, so that no model is loaded.
@Suite struct AskingCommandTests {
  private let shell: Shell

  init() async throws {
    shell = try Shell()
    try #require(await shell.run("add", "--quick", Checkout.exampleManual.path).status == 0)
  }

  @Test func questionComesFromStandardInput() async {
    let outcome = await shell.run("ask", "--quote", "-", input: ["What pressure should the rear tyre have?"])
    #expect(outcome.output.contains("4.0 bar"))
    #expect(outcome.output.contains("— kestrel-manual.pdf, p. "))
  }

  @Test func batchGivesEachIDBackAsItCame() async {
    let ids = ["9007199254740993", #""a""#, #"{"n":[1,2.5]}"#]
    let lines = ids.map { #"{"id": \#($0), "question": "tyre"}"# }
    let outcome = await shell.run("search", "--batch", "-", "--limit", "1", "--json", input: lines + ["oops"])
    let replies = outcome.output.split(separator: "\n")
    #expect(replies.count == 4)
    #expect(zip(replies, ids).allSatisfy { $0.hasPrefix(#"{"id":\#($1),"results":[{"#) })
    #expect(outcome.status == 1)
    #expect(outcome.error.contains("Line 4"))
  }

  @Test func fileThatCannotBeWrittenIsNamed() async {
    let path = shell.scratch["no/such/copy.pdf"].path
    let outcome = await shell.run("export", "kestrel", path)
    #expect(outcome.status == 1)
    #expect(outcome.error.hasPrefix("folio: \(path): No such file or directory."))
  }
}
