let askingSettings: [any AnySetting] = [
  Setting.passageSize, Setting.passageOverlap, Setting.candidates, Setting.keywordWeight, Setting.foreignKeywordWeight,
  Setting.embedder,
  Setting.multilingualEmbedder, Setting.reranker, Setting.reader, Setting.answerPrompt, Setting.keepsHistory,
]

extension Setting<Int> {
  static let passageSize: Self = Self(
    "passages.size", default: Chunker().size, in: 20...200,
    help: "The most words in a passage. It applies to documents added or rebuilt from now on.")
  static let passageOverlap: Self = Self(
    "passages.overlap", default: Chunker().overlap, in: 0...100,
    help: "How many words a passage may repeat from the one before, up to half its size.")
  static let candidates: Self = Self(
    "search.candidates", default: RetrievalTuning().candidates, in: 1...200,
    help: "The most passages that the reranker reads. More is slower.")
}

extension Setting<Double> {
  static let keywordWeight: Self = Self(
    "search.keyword-weight", default: RetrievalTuning().keywordWeight, in: 0...1,
    help: "The share of keywords in the first ranking of English text. The rest goes to meaning.")
  static let foreignKeywordWeight: Self = Self(
    "search.keyword-weight-multilingual", default: RetrievalTuning().foreignKeywordWeight, in: 0...1,
    help: "The same for text in other languages.")
}

extension Setting<String> {
  static let embedder: Self = repository(
    "encoders.embedder", "sentence-transformers/all-MiniLM-L6-v2",
    help: "The embedder for English documents. After a change, `folio resume` indexes them again.")
  static let multilingualEmbedder: Self = repository(
    "encoders.multilingual", "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    help: "The embedder for documents in other languages.")
  static let reranker: Self = repository(
    "encoders.reranker", "cross-encoder/ms-marco-MiniLM-L6-v2", help: "The cross-encoder that orders English passages.")
  static let reader: Self = repository(
    "encoders.reader", "deepset/tinyroberta-squad2",
    help: "The model that finds the answer's words in an English passage, or finds that it has none.")
  static let answerPrompt: Self = Self(
    "answer.prompt", default: Writer.standardInstructions,
    help: "What the language model is told. The scope and the support check apply whatever it says.",
    expecting: "some text", accepts: { !$0.allSatisfy(\.isWhitespace) })

  private static func repository(_ name: String, _ standard: String, help: String) -> Self {
    Self(name, default: standard, help: help, expecting: "a Hugging Face repository, as in \(standard)") {
      $0.split(separator: "/", omittingEmptySubsequences: false).map(\.isEmpty) == [false, false]
    }
  }
}

extension Setting<Bool> {
  static let keepsHistory: Self = Self("history", default: true, help: "Keep questions and answers in the library.")
}
