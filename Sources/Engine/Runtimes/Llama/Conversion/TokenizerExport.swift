import FolioCore
import FolioInference
import Foundation

/// Restates a Hugging Face byte-level BPE tokeniser, and its chat template, as GGUF metadata.
struct TokenizerExport {
  private struct File: Decodable {
    struct Added: Decodable {
      let id: Int
      let content: String
      let special: Bool
    }

    let addedTokens: [Added]
    let normalizer: JSONValue?
    let preTokenizer: JSONValue?
    let model: Model
  }

  private struct Model: Decodable {
    let vocabulary: [String: Int]
    let merges: [String]

    private enum CodingKeys: String, CodingKey {
      case vocab, merges
    }

    init(from decoder: any Decoder) throws {
      let container = try decoder.container(keyedBy: CodingKeys.self)
      vocabulary = try container.decode([String: Int].self, forKey: .vocab)
      // Newer files write each merge as a pair.
      merges =
        try (try? container.decode([String].self, forKey: .merges))
        ?? container.decode([[String]].self, forKey: .merges).map { $0.joined(separator: " ") }
    }
  }

  private enum TokenType: Int32 {
    case normal = 1
    case control = 3
    case userDefined = 4
    case unused = 5
  }

  let metadata: [String: GGUFWriter.Value]

  init(folder: URL, size: Int) throws {
    let decoder = JSONDecoder()
    decoder.keyDecodingStrategy = .convertFromSnakeCase
    let data = try Data(contentsOf: folder.appendingPathComponent("tokenizer.json"))
    guard let file = try? decoder.decode(File.self, from: data), file.normalizer == nil,
      let splitter = file.preTokenizer.flatMap(Self.splitterName)
    else { throw LlamaConfig.unsupported("its tokeniser is not of SmolLM's or GPT-2's kind") }
    var tokens = (0..<size).map { "[PAD\($0)]" }
    var types = [TokenType](repeating: .unused, count: size)
    let entries: [(Int, String, TokenType)] =
      file.model.vocabulary.map { ($1, $0, .normal) }
      + file.addedTokens.map { ($0.id, $0.content, $0.special ? .control : .userDefined) }
    for (id, text, type) in entries {
      guard tokens.indices.contains(id) else { throw LlamaConfig.unsupported("its tokeniser is larger than the model") }
      (tokens[id], types[id]) = (text, type)
    }
    guard Set(tokens).count == size else { throw LlamaConfig.unsupported("its tokeniser has a token twice") }
    func text(_ name: String) -> String? {
      try? String(contentsOf: folder.appendingPathComponent(name), encoding: .utf8)
    }
    let settings = text("tokenizer_config.json").flatMap { JSONValue(parsing: $0) } ?? .null
    guard let template = settings["chat_template"].string ?? text("chat_template.jinja") else {
      throw LlamaConfig.unsupported("it has no chat template")
    }
    var metadata: [String: GGUFWriter.Value] = [
      "tokenizer.ggml.model": .string("gpt2"),
      "tokenizer.ggml.pre": .string(splitter),
      "tokenizer.ggml.tokens": .strings(tokens),
      "tokenizer.ggml.token_type": .integers(types.map(\.rawValue)),
      "tokenizer.ggml.merges": .strings(file.model.merges),
      "tokenizer.ggml.add_bos_token": .bool(settings["add_bos_token"] == true),
      "tokenizer.chat_template": .string(template),
    ]
    for (key, name) in ["bos": "bos_token", "eos": "eos_token", "unknown": "unk_token", "padding": "pad_token"] {
      let token = settings[name].string ?? settings[name]["content"].string
      metadata["tokenizer.ggml.\(key)_token_id"] = token.flatMap(tokens.firstIndex).map(GGUFWriter.Value.integer)
    }
    self.metadata = metadata
  }

  /// llama.cpp's name for the rule that cuts text into words.
  private static func splitterName(_ splitter: JSONValue) -> String? {
    let steps = splitter["type"] == "Sequence" ? splitter["pretokenizers"].elements : [splitter]
    guard let last = steps.last, last["type"] == "ByteLevel", last["use_regex"] != false,
      last["add_prefix_space"] != true
    else { return nil }
    if steps.count == 1 { return "gpt-2" }
    return steps.count == 2 && steps[0]["type"] == "Digits" && steps[0]["individual_digits"] == true ? "smollm" : nil
  }
}
