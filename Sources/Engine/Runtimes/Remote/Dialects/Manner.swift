import FolioCore
import FolioHTTP
import FolioInference
import FolioValues

/// What is asked of one model besides the request. No service says which options a model takes, so Folio starts with
/// those it wants, and gives way where the model refuses or ignores one.
struct Manner: Sendable, Equatable {
  enum Thinking: Sendable {
    case off
    /// The least that a model which always thinks will do.
    case low
    /// For a model that takes no such option.
    case unsaid
  }

  /// Thinking counts against the reply's limit, shown or not.
  private static let thinkingRoom: Int = 4_096

  private(set) var thinking: Thinking = .off
  /// Models that reason refuse sampling values, and some servers refuse those that only llama.cpp knows.
  private(set) var sendsSampling: Bool = true
  private(set) var usesResponsesAPI: Bool = false

  func tokenLimit(for request: GenerationRequest) -> Int {
    request.maxTokens + (thinking == .off ? 0 : Self.thinkingRoom)
  }

  /// The manner for a model that thought although it was told not to. Nil if it has room already.
  var withRoomToThink: Manner? { thinking == .off ? thinkingMore : nil }

  /// The manner to try after a refusal that names one of the options. Nil for any other.
  func after(_ refusal: HTTPRefusal, from kind: Provider.Kind) -> Manner? {
    guard [400, 404, 422].contains(refusal.head.status) else { return nil }
    func names(_ words: String...) -> Bool { words.contains(where: refusal.body.contains) }
    var next = self
    if kind == .openAI, !usesResponsesAPI, names("v1/responses", "v1/chat/completions") {
      next.usesResponsesAPI = true
    } else if refusal.head.status == 404 {
      return nil
    } else if sendsSampling, names("temperature", "top_p", "top_k", "repeat_penalty", "seed") {
      next.sendsSampling = false
    } else if thinking != .unsaid, names("think", "reasoning", "effort", "chat_template_kwargs") {
      return thinkingMore
    }
    return next == self ? nil : next
  }

  private var thinkingMore: Manner {
    var next = self
    next.thinking = thinking == .off ? .low : .unsaid
    return next
  }

  /// OpenAI's word for `thinking`, which other servers have taken up.
  var reasoningEffort: JSONValue? { thinking == .off ? "none" : thinking == .low ? "low" : nil }
}
