// Written by Benchmarks/Quality/calibrate.py.

extension LogisticModel {
  static let reranked: LogisticModel = LogisticModel(
    name: "reranked", intercept: -1.118,
    weights: [
      "relevance": 0.043,
      "irrelevance": 0.253,
      "lead": 0.232,
      "coverage": 1.291,
      "lacksYear": -5.291,
      "table": -0.78,
      "practical": -0.047,
      "fact": -0.614,
      "margin": 0.036,
      "factMargin": 0.023,
      "factAbsence": 0.154,
    ])
  static let unreranked: LogisticModel = LogisticModel(
    name: "unreranked", intercept: -8.134,
    weights: [
      "coverage": 7.44,
      "lead": 0.406,
      "unknown": -1.85,
      "cosine": 8.929,
    ])
  static let support: LogisticModel = LogisticModel(
    name: "support", intercept: -4.151,
    weights: [
      "entailment": 0.408,
      "contradiction": -0.522,
      "copy": 1.996,
    ])
}
