// Written by Benchmarks/Quality/calibrate.py.

extension LogisticModel {
  static let reranked: LogisticModel = LogisticModel(
    name: "reranked", intercept: -0.65,
    weights: ["relevance": 0.107, "lead": 0.093, "coverage": 0.83, "margin": 0.069, "fact": -0.83, "factMargin": 0.123])
  static let unreranked: LogisticModel = LogisticModel(
    name: "unreranked", intercept: -3, weights: ["coverage": 4, "cosine": 3])
  static let support: LogisticModel = LogisticModel(
    name: "support", intercept: -2, weights: ["entailment": 0.6, "pairs": 3])
}
