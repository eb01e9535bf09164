import FolioCore
import Foundation
import Testing

/// What a well-behaved client would never send. Tests/EndToEnd/mcp_client.py has the official one.
@Suite struct MCPTests {
  private static let opening: String =
    #"{"jsonrpc":"2.0","id":0,"method":"initialize","params":{"protocolVersion":"2025-06-18"}}"#

  private let shell: Shell

  init() async throws {
    shell = try Shell()
    let story = try shell.scratch.write("The inspector took the train.\u{C}The murderer was Quill.", to: "story.txt")
    let diary = try shell.scratch.write("My secret: the murderer took the train.", to: "diary.txt")
    await shell.run("add", "--quick", story.path, "--tag", "open=yes")
    await shell.run("add", "--quick", diary.path)
    await shell.run("position", "story", "1")
  }

  private func call(_ id: Int, _ tool: String, _ arguments: JSONValue) -> String {
    #"{"jsonrpc":"2.0","id":\#(id),"method":"tools/call","params":{"name":"\#(tool)","arguments":\#(arguments.text)}}"#
  }

  private func replies(to lines: [String], flags: [String] = []) async -> [JSONValue] {
    await shell.run(["mcp"] + flags, input: [Self.opening] + lines).output.split(separator: "\n").dropFirst()
      .map { JSONValue(parsing: $0) ?? .null }
  }

  @Test(arguments: [["--in", "story"], ["--tag", "open=yes"]])
  func noArgumentWidensTheScope(flags: [String]) async {
    let calls: [(String, JSONValue)] = [
      ("search", ["query": "murderer train"]), ("list_documents", [:]), ("read_pages", ["document": "story"]),
      ("read_pages", ["document": "story", "pages": "@1-@9"]), ("read_pages", ["document": "story", "pages": "2"]),
      ("read_pages", ["document": "story", "unread": true]), ("read_pages", ["document": "diar"]),
      ("outline", ["document": "diari.txt"]), ("search", ["query": "train", "document": ".txt", "pages": "1-2"]),
    ]
    let replies = await replies(to: calls.enumerated().map { call($0 + 1, $1.0, $1.1) }, flags: flags)
    #expect(replies.map { $0["result"]["isError"] } == [false, false, false, false, true, true, true, true, false])
    for hidden in ["Quill", "secret", "diary", shell.scratch.url.path] {
      #expect(!JSONValue.array(replies).text.contains(hidden))
    }
  }

  @Test func malformedInputGetsItsErrorAndTheServerGoesOn() async {
    let cases: [(line: String, code: Int?)] = [
      ("{", -32700), (String(repeating: "[", count: 400) + String(repeating: "]", count: 400), -32700), ("[]", -32600),
      (#"{"id":1,"method":"ping"}"#, -32600), (#"{"jsonrpc":"2.0","id":null,"method":"ping"}"#, -32600),
      (#"{"jsonrpc":"2.0","id":1.5,"method":"ping"}"#, -32600), (String(repeating: "x", count: 2 << 20), -32600),
      (#"{"jsonrpc":"2.0","id":1,"method":"tools/list","params":3}"#, -32602),
      (#"{"jsonrpc":"2.0","id":1,"method":"resources/list"}"#, -32601), (call(1, "remove", [:]), -32602),
      (call(1, "search", ["x"]), -32602),
      (
        #"{"jsonrpc":"2.0","id":1,"method":"tools/list","params":{"_meta":{"io.modelcontextprotocol/protocolVersion":"1900"}}}"#,
        -32022
      ), (#"{"jsonrpc":"2.0","id":1,"method":"ping"}"#, nil),
    ]
    #expect(await replies(to: cases.map(\.line)).map { $0["error"]["code"].integer } == cases.map(\.code))
  }

  @Test func aLargeIDComesBackWhole() async {
    let outcome = await shell.run("mcp", input: [#"{"jsonrpc":"2.0","id":9007199254740993,"method":"ping"}"#])
    #expect(outcome.output == #"{"id":9007199254740993,"jsonrpc":"2.0","result":{}}"# + "\n")
  }
}
