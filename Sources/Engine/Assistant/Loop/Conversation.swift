import FolioInference
import Foundation

/// A request and what came of it.
struct Exchange: Sendable {
  let request: String
  var reply: AssistantReply = AssistantReply()
  /// The pages whose text it holds or may echo.
  var sources: [DocumentSource] = []
  /// Whether it holds text from a file or a document.
  var holdsOutsideText: Bool = false
  /// The calls that are spelled out in that text.
  var plantedCalls: [ToolCallParser.Item] = []
  /// What "it" means to the next request: the last file used, and the last thing found.
  var path: String?
  var finding: (subject: String, text: String)?
}

extension [Exchange] {
  /// The latest exchanges that fit in about `tokens`, as messages.
  func messages(within tokens: Int) -> [ChatMessage] {
    var room = tokens * 3
    let kept = reversed().prefix { exchange in
      room -= exchange.request.utf8.count + Swift.min(exchange.reply.text.utf8.count, 2_400)
      return room >= 0
    }
    return kept.reversed().flatMap {
      [ChatMessage(.user, $0.request), ChatMessage(.assistant, $0.reply.text.asData.shortened(to: 800))]
    }
  }
}

extension String {
  /// Text from a file or a document, without any tool calls in it, so that a model has none to repeat.
  var asData: String {
    ToolCallParser.parse(self).map { if case .text(let text) = $0 { text } else { "[a tool call was left out]" } }
      .joined()
      // Taking one tag out may have joined the halves of another.
      .replacingOccurrences(of: "<tool_", with: "< tool_").replacingOccurrences(of: "<function=", with: "< function=")
  }
}
