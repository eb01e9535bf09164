// Written by Benchmarks/Quality/calibrate.py.

extension LogisticModel {
  static let reranked: LogisticModel = LogisticModel(
    name: "reranked", intercept: -0.965,
    weights: [
      "relevance": 0.08,
      "irrelevance": 0.106,
      "lead": 0.224,
      "coverage": 0.347,
      "lacksYear": -4.128,
      "table": -0.319,
      "practical": 0.158,
      "fact": -0.382,
      "margin": 0.03,
      "factMargin": 0.023,
      "factAbsence": 0.17,
    ])
  static let unreranked: LogisticModel = LogisticModel(
    name: "unreranked", intercept: -6.838,
    weights: [
      "coverage": 5.624,
      "lead": 0.452,
      "unknown": -1.305,
      "cosine": 7.571,
    ])
  static let support: LogisticModel = LogisticModel(
    name: "support", intercept: -4.478,
    weights: [
      "entailment": 0.467,
      "contradiction": -0.625,
      "pairs": -0.014,
    ])
}
