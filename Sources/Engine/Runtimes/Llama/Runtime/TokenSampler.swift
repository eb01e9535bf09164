import CLlama
import FolioInference
import FolioValues

/// Picks each token of one reply.
final class TokenSampler {
  private typealias Sampler = UnsafeMutablePointer<llama_sampler>

  private static let penaltyWindow: Int32 = 64

  private let vocabulary: Vocabulary
  private let chain: Sampler?
  private let grammar: Sampler?

  init(_ request: GenerationRequest, vocabulary: Vocabulary) throws {
    self.vocabulary = vocabulary
    grammar = try (request.schema?.grammar ?? request.callSchema?.grammarOfCalls).map { rules in
      let (grammar, reason) = LlamaBackend.logging {
        llama_sampler_init_grammar(vocabulary.pointer, rules, "root")
      }
      guard let grammar else {
        throw FolioError(
          .failed, "The reply's schema cannot be used (\(reason)).", next: "Report this as a fault in Folio.")
      }
      return grammar
    }
    chain = llama_sampler_chain_init(llama_sampler_chain_default_params())
    let sampling = request.sampling
    if sampling.repetitionPenalty != 1, sampling.repetitionPenalty > 0 {
      llama_sampler_chain_add(
        chain, llama_sampler_init_penalties(Self.penaltyWindow, Float(sampling.repetitionPenalty), 0, 0))
    }
    // Dividing by a smaller temperature overflows, and gives the likeliest token anyway.
    guard sampling.temperature >= 0.001 else {
      llama_sampler_chain_add(chain, llama_sampler_init_greedy())
      return
    }
    llama_sampler_chain_add(chain, llama_sampler_init_top_k(Int32(clamping: sampling.topK)))
    llama_sampler_chain_add(chain, llama_sampler_init_top_p(Float(sampling.topP), 1))
    llama_sampler_chain_add(chain, llama_sampler_init_temp(Float(sampling.temperature)))
    llama_sampler_chain_add(chain, llama_sampler_init_dist(sampling.seed ?? .random(in: 0 ..< .max)))
  }

  deinit {
    llama_sampler_free(chain)
    if let grammar { llama_sampler_free(grammar) }
  }

  /// Nil when the grammar allows nothing.
  func next(from context: OpaquePointer) -> llama_token? {
    let first = llama_sampler_sample(chain, context, -1)
    guard let grammar else { return first }
    // Trying the grammar on the whole vocabulary is slow, and the model's own choice is usually allowed.
    var token = pick(among: [llama_token_data(id: first, logit: 0, p: 0)], grammar: grammar)
    if token == nil, let logits = llama_get_logits_ith(context, -1) {
      let all = (0..<vocabulary.count).map { llama_token_data(id: llama_token($0), logit: logits[$0], p: 0) }
      token = pick(among: all, grammar: grammar)
    }
    if let token { llama_sampler_accept(grammar, token) }
    return token
  }

  private func pick(among candidates: [llama_token_data], grammar: Sampler) -> llama_token? {
    var candidates = candidates
    return candidates.withUnsafeMutableBufferPointer { buffer in
      var array = llama_token_data_array(data: buffer.baseAddress, size: buffer.count, selected: -1, sorted: false)
      llama_sampler_apply(grammar, &array)
      guard buffer.contains(where: \.logit.isFinite) else { return nil }
      llama_sampler_apply(chain, &array)
      guard array.selected >= 0, array.data[Int(array.selected)].logit.isFinite else { return nil }
      return array.data[Int(array.selected)].id
    }
  }
}
