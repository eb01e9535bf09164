import CLlama
import FolioInference
import FolioValues

/// Picks each token of one reply.
final class TokenSampler {
  private typealias Sampler = UnsafeMutablePointer<llama_sampler>

  private static let penaltyWindow: Int32 = 64
  /// Where the grammar refuses the model's choice, it is tried on these next: within this much of the best logit.
  private static let nearBest: Float = 10

  private let chain: Sampler?
  private let grammar: Sampler?
  private var candidates: [llama_token_data] = []

  init(_ request: GenerationRequest, vocabulary: Vocabulary) throws {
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
        chain,
        llama_sampler_init_penalties(
          Int32(vocabulary.count), Self.penaltyWindow, Float(sampling.repetitionPenalty), 0, 0))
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
  func next(from logits: UnsafeBufferPointer<Float>) -> llama_token? {
    var token = pick(from: logits, by: [chain])
    // Trying the grammar on the whole vocabulary is slow, and the model's own choice is usually allowed.
    if let grammar, let first = token, !allows(first) {
      token =
        pick(from: logits, above: (logits.max() ?? 0) - Self.nearBest, by: [grammar, chain])
        ?? pick(from: logits, by: [grammar, chain])
    }
    guard let token else { return nil }
    llama_sampler_accept(chain, token)
    if let grammar { llama_sampler_accept(grammar, token) }
    return token
  }

  private func allows(_ token: llama_token) -> Bool {
    var candidate = llama_token_data(id: token, logit: 0, p: 0)
    withUnsafeMutablePointer(to: &candidate) {
      var array = llama_token_data_array(data: $0, size: 1, selected: -1, sorted: false)
      llama_sampler_apply(grammar, &array)
    }
    return candidate.logit.isFinite
  }

  private func pick(from logits: UnsafeBufferPointer<Float>, above floor: Float = -.infinity, by samplers: [Sampler?])
    -> llama_token?
  {
    if candidates.count != logits.count { candidates = Array(repeating: llama_token_data(), count: logits.count) }
    return candidates.withUnsafeMutableBufferPointer { buffer in
      guard let source = logits.baseAddress, let target = buffer.baseAddress else { return nil }
      // Pointers and `while`, because this runs over the vocabulary and a debug build is otherwise very slow.
      let end = logits.count
      var (id, count) = (0, 0)
      while id < end {
        if source[id] > floor {
          target[count] = llama_token_data(id: llama_token(id), logit: source[id], p: 0)
          count += 1
        }
        id += 1
      }
      var array = llama_token_data_array(data: target, size: count, selected: -1, sorted: false)
      for sampler in samplers {
        guard buffer.prefix(count).contains(where: \.logit.isFinite) else { return nil }
        llama_sampler_apply(sampler, &array)
      }
      guard array.selected >= 0, array.data[Int(array.selected)].logit.isFinite else { return nil }
      return array.data[Int(array.selected)].id
    }
  }
}
