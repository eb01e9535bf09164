/// Drops what a model thinks aloud.
package struct ThinkFilter: Sendable {
  /// Opening and closing tags of Qwen, DeepSeek and Hunyuan; of Gemma 4; of Mistral; and of gpt-oss.
  package static let blocks: [String: String] = [
    "<think>": "</think>", "<|channel>": "<channel|>", "[THINK]": "[/THINK]",
    "<|channel|>analysis<|message|>": "<|end|>",
  ]
  /// What gpt-oss puts between its thinking and its answer.
  private static let separators: [String] = ["<|start|>assistant", "<|channel|>final<|message|>"]

  private let outside: [String]
  private var scanner: MarkerScanner = MarkerScanner()
  private var awaited: String?

  /// `wrappers` are tags that are dropped while their content is kept.
  package init(wrappers: [String] = []) { outside = Self.blocks.flatMap { [$0, $1] } + Self.separators + wrappers }

  package mutating func append(_ text: String) -> String {
    scanner.append(text)
    var shown = ""
    while true {
      let (text, marker) = scanner.next(among: awaited.map { [$0] } ?? outside)
      if awaited == nil { shown += text }
      guard let marker else { return shown }
      awaited = Self.blocks[marker]
    }
  }

  package mutating func finish() -> String { awaited == nil ? scanner.finish() : "" }
}
