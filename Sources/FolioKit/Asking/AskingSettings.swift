import FolioAnswering
import FolioCore
import FolioRetrieval
import FolioText

let askingSettings: [any AnySetting] = [
  Setting.passageSize, Setting.passageOverlap, Setting.candidates, Setting.keywordWeight, Setting.foreignKeywordWeight,
  Setting.answerPrompt, Setting.keepsHistory,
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
  static let answerPrompt: Self = Self(
    "answer.prompt", default: Writer.standardInstructions,
    help: "What the language model is told. The scope and the support check apply whatever it says.",
    expecting: "some text", accepts: { !$0.allSatisfy(\.isWhitespace) })

}

extension Setting<Bool> {
  static let keepsHistory: Self = Self("history", default: true, help: "Keep questions and answers in the library.")
}
