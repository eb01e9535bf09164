import FolioHTTP
import Foundation

/// Fits requests for embeddings to an account's rate limit, which shows only in a refusal. The tightest known is
/// Voyage's without a payment method: 3 requests and 10,000 tokens a minute.
struct RatePacing: Sendable {
  /// Under every service's limit for one request, since no token is shorter than a byte.
  private static let mostBytes: Int = 100_000
  private static let leastBytes: Int = 10_000
  /// Just over a third of a minute.
  private static let pause: TimeInterval = 21
  /// A limit by the minute has long been lifted by then.
  private static let longestStall: TimeInterval = 300
  /// More requests than a tight limit lets through in a row.
  private static let successesToGrow: Int = 10

  private(set) var requestBytes: Int = mostBytes
  /// Whether a limit has been met.
  private(set) var hasWaited: Bool = false
  /// How long to wait between requests, since a refused one counts against the limit too.
  private(set) var spacing: TimeInterval = 0
  private var successes: Int = 0

  mutating func noteSuccess() {
    successes += 1
    if successes % Self.successesToGrow == 0 { (requestBytes, spacing) = (min(Self.mostBytes, requestBytes * 2), 0) }
  }

  /// How long to wait before a smaller request, after `stalled` seconds without one going through. Nil where waiting
  /// is of no use.
  mutating func wait(after refusal: HTTPRefusal, stalled: TimeInterval) -> TimeInterval? {
    let wait = max(1, refusal.head.retryAfter ?? Self.pause)
    // OpenAI also answers 429 when an account has no credit.
    guard refusal.head.status == 429, !refusal.body.contains("insufficient_quota"), stalled + wait <= Self.longestStall
    else { return nil }
    (requestBytes, successes, hasWaited) = (Self.leastBytes, 0, true)
    if refusal.head.retryAfter == nil { spacing = Self.pause }
    return wait
  }
}
