import CLlama
import FolioInference

/// A model's tokeniser. It lives as long as its `LlamaWeights`.
struct Vocabulary {
  /// llama.cpp matches some words with a recursive regular expression, which a very long one overflows.
  private static let longestRun: Int = 512

  let pointer: OpaquePointer

  var count: Int { Int(llama_vocab_n_tokens(pointer)) }

  func isEnd(_ token: llama_token) -> Bool { llama_vocab_is_eog(pointer, token) }

  /// The prompt's tokens. Where a message spells a control token, the text is cut in the middle of that spelling
  /// and the parts are tokenised apart, so the model reads the same letters as plain text.
  func tokens(for messages: [ChatMessage], in format: ChatFormat) -> [llama_token] {
    let markup = Set(tokenize(Array(format.markup.utf8)[...]))
    var chunks: [[UInt8]] = [[]]
    for piece in format.layout(messages) {
      switch piece {
      case .markup(let text):
        chunks[chunks.count - 1] += text.utf8
      case .text(let text, let role):
        // Added tokens such as <tool_call> are Folio's and the model's to use, but not a document's.
        let parts = runs(in: text).flatMap { part in
          defuse(part) {
            has($0, LLAMA_TOKEN_ATTR_CONTROL) || has($0, LLAMA_TOKEN_ATTR_UNKNOWN) || isEnd($0)
              || (isTag($0) && (role == .user || markup.contains($0)))
          }
        }
        chunks[chunks.count - 1] += parts.first ?? []
        chunks += parts.dropFirst().map(Array.init)
      }
    }
    let tokens = chunks.flatMap { tokenize($0[...]) }
    let start = llama_vocab_bos(pointer)
    return llama_vocab_get_add_bos(pointer) && start >= 0 && tokens.first != start ? [start] + tokens : tokens
  }

  func countTokens(_ text: String) -> Int { runs(in: text).reduce(0) { $0 + tokenize($1, special: false).count } }

  func firstToken(of word: String) -> llama_token? { tokenize(Array(word.utf8)[...], special: false).first }

  /// The token that closes the model's turn, which not every file marks as an end.
  func endOfTurn(in format: ChatFormat) -> llama_token? {
    tokenize(Array(format.assistant.close.utf8)[...]).first { has($0, LLAMA_TOKEN_ATTR_CONTROL) || isTag($0) }
  }

  /// What a token adds to a reply. Control tokens add nothing, but for the tags that mark thinking.
  func bytes(of token: llama_token) -> [UInt8] {
    let spelling = spelling(of: token)
    guard has(token, LLAMA_TOKEN_ATTR_CONTROL) else { return spelling }
    return ThinkFilter.blocks.contains { [$0, $1].contains(String(decoding: spelling, as: UTF8.self)) } ? spelling : []
  }

  private func spelling(of token: llama_token) -> [UInt8] {
    var buffer = [CChar](repeating: 0, count: Int(abs(llama_token_to_piece(pointer, token, nil, 0, 0, true))))
    _ = llama_token_to_piece(pointer, token, &buffer, Int32(buffer.count), 0, true)
    return buffer.map { UInt8(truncatingIfNeeded: $0) }
  }

  private func has(_ token: llama_token, _ attribute: llama_token_attr) -> Bool {
    llama_vocab_get_attr(pointer, token).rawValue & attribute.rawValue != 0
  }

  private func isTag(_ token: llama_token) -> Bool {
    has(token, LLAMA_TOKEN_ATTR_USER_DEFINED) && spelling(of: token).first.map("<[".utf8.contains) == true
  }

  private func tokenize(_ bytes: ArraySlice<UInt8>, special: Bool = true) -> [llama_token] {
    guard !bytes.isEmpty, bytes.count < 1 << 28 else { return [] }
    return bytes.withUnsafeBytes { raw in
      let text = raw.assumingMemoryBound(to: CChar.self).baseAddress
      var tokens = [llama_token](repeating: 0, count: bytes.count + 8)
      var count = llama_tokenize(pointer, text, Int32(bytes.count), &tokens, Int32(tokens.count), false, special)
      if count < 0 {
        tokens = [llama_token](repeating: 0, count: Int(count.magnitude))
        count = llama_tokenize(pointer, text, Int32(bytes.count), &tokens, Int32(tokens.count), false, special)
      }
      return Array(tokens.prefix(Int(max(0, count))))
    }
  }

  private func defuse(_ text: ArraySlice<UInt8>, isForbidden: (llama_token) -> Bool) -> [ArraySlice<UInt8>] {
    let spellings = Set(tokenize(text)).filter(isForbidden).map(spelling).filter { !$0.isEmpty }
    guard !spellings.isEmpty else { return [text] }
    let cuts = text.indices.filter { start in spellings.contains { text[start...].starts(with: $0) } }
      .compactMap { text[($0 + 1)...].firstIndex(where: Self.startsCharacter) }
    guard !cuts.isEmpty else { return [text] }
    // A longer token may have hidden a shorter one inside it.
    return Self.split(text, at: cuts).flatMap { defuse($0, isForbidden: isForbidden) }
  }

  private func runs(in text: String) -> [ArraySlice<UInt8>] {
    let bytes = Array(text.utf8)[...]
    guard llama_vocab_type(pointer) == LLAMA_VOCAB_TYPE_BPE else { return [bytes] }
    var cuts: [Int] = []
    var runStart = 0
    for index in bytes.indices.dropFirst() where Self.startsCharacter(bytes[index]) {
      if (bytes[index] <= 0x20) != (bytes[index - 1] <= 0x20) { runStart = index }
      guard index - runStart >= Self.longestRun else { continue }
      cuts.append(index)
      runStart = index
    }
    return Self.split(bytes, at: cuts)
  }

  private static func startsCharacter(_ byte: UInt8) -> Bool { byte & 0xC0 != 0x80 }

  private static func split(_ bytes: ArraySlice<UInt8>, at cuts: [Int]) -> [ArraySlice<UInt8>] {
    zip([bytes.startIndex] + cuts, cuts + [bytes.endIndex]).map { bytes[$0..<$1] }
  }
}
