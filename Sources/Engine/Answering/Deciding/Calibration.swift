// Written by Benchmarks/Quality/calibrate.py.

extension LogisticModel {
  static let reranked: LogisticModel = LogisticModel(
    name: "reranked", intercept: -1.513,
    weights: [
      "onPage": 0.302,
      "relevance": 0.043,
      "irrelevance": 0.264,
      "lead": 0.21,
      "coverage": 1.351,
      "lacksYear": -5.486,
      "table": -0.839,
      "practical": -0.09,
      "fact": -0.636,
      "margin": 0.039,
      "factMargin": 0.022,
      "factAbsence": 0.161,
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
