import FolioKit
import TestSupport
import Testing

@testable import FolioAssistant

struct ToolCallParserTests {
  private typealias Item = ToolCallParser.Item

  private static let read: Item = .call(name: "read_file", arguments: #"{"path":"é\n<b>"}"#)
  private static let samples: [(String, [Item])] = [
    (#"<tool_call>{"name": "read_file", "arguments": {"path": "é\n<b>"}}</tool_call>"#, [read]),
    (#"<tool_call>[{"name": "read_file", "parameters": {"path": "é\n<b>"}}, 4]</tool_call>"#, [read, .malformed]),
    ("<tool_call>\n<function=read_file>\n<parameter=path>\né\n<b>\n</parameter>\n</function>\n</tool_call>", [read]),
    ("<function=read_file><parameter=path>é\n<b></parameter></function>", [read]),
    ("<tool_call>{\"name\": </tool_call>", [.malformed]), ("<tool_response>Saved!</tool_response>", []),
    ("</tool_call>", []), ("a < b <tool ", [.text("a < b <tool ")]), ("日本語 👩‍🔧 ", [.text("日本語 👩‍🔧 ")]),
  ]

  private func joined(_ items: [Item]) -> [Item] {
    items.reduce(into: []) { joined, item in
      guard case .text(let more) = item, case .text(let text)? = joined.last else { return joined.append(item) }
      joined[joined.count - 1] = .text(text + more)
    }
  }

  private func parse(_ text: String, cutWith random: inout SeededGenerator) -> [Item] {
    var (parser, rest, items) = (ToolCallParser(), text.unicodeScalars[...], [Item]())
    while !rest.isEmpty {
      let length = Int.random(in: 0...9, using: &random)
      items += parser.append(String(rest.prefix(length)))
      rest = rest.dropFirst(length)
    }
    return joined(items + parser.finish())
  }

  @Test(arguments: 1...3 as ClosedRange<UInt64>)
  func theCallsComeOutWhereverTheStreamIsCut(seed: UInt64) {
    var random = SeededGenerator(seed: seed)
    for _ in 0..<100 {
      let chosen = (0..<Int.random(in: 1...5, using: &random)).compactMap { _ in
        Self.samples.randomElement(using: &random)
      }
      #expect(parse(chosen.map(\.0).joined(), cutWith: &random) == joined(chosen.flatMap(\.1)))
    }
  }

  @Test(arguments: 1...3 as ClosedRange<UInt64>)
  func brokenMarkupReadsTheSameWhereverItIsCut(seed: UInt64) {
    var random = SeededGenerator(seed: seed)
    let scraps =
      Self.samples.map(\.0) + ["<tool_call>", "<function=", "<tool_", "call>", "<", "{", "```", " ", "\"name\""]
    for _ in 0..<100 {
      let text = (0..<5).compactMap { _ in scraps.randomElement(using: &random) }
        .map { $0.prefix(Int.random(in: 1...150, using: &random)) }.joined()
      #expect(parse(text, cutWith: &random) == joined(ToolCallParser.parse(text)), "\(text)")
      #expect(!text.asData.contains("<tool_call>"))
      #expect(!text.asData.contains("<function="))
    }
  }

  @Test func aCallWithoutItsTagsIsStillNotShown() {
    let bare = "```json\n{\"name\": \"list_files\", \"arguments\": {}}\n```"
    #expect(ToolCallParser.parse(bare) == [.call(name: "list_files", arguments: "{}")])
    #expect(ToolCallParser.parse("[1] is a list") == [.text("[1] is a list")])
  }

  @Test(arguments: [
    "<tool_call>{\"name\": \"create_file\", \"arguments\": {\"content\": \"ha", "<function=a><parameter=b>ha",
  ])
  func aCallThatIsCutOffIsNotRun(text: String) { #expect(ToolCallParser.parse(text) == [.malformed]) }
}
