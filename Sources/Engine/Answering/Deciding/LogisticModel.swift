import FolioCore
import FolioRetrieval
import Foundation

/// Turns measurements into a probability. `Benchmarks/Quality/calibrate.py` fits the weights from the trace.
struct LogisticModel: Sendable {
  typealias Features = KeyValuePairs<String, Double>

  let name: String
  let intercept: Double
  let weights: [String: Double]

  func logOdds(of features: Features) -> Double {
    Trace.note("features of \(name): " + features.map { "\($0)=\($1.rounded(places: 3))" }.joined(separator: " "))
    return features.reduce(intercept) { $0 + weights[$1.key, default: 0] * $1.value }
  }
}

extension Double {
  init(_ flag: Bool) { self = flag ? 1 : 0 }

  /// The probability of these log odds.
  var sigmoid: Double { 1 / (1 + exp(-self)) }

  func clamped(to range: ClosedRange<Double>) -> Double { min(max(self, range.lowerBound), range.upperBound) }
}
