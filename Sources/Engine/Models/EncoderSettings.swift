import FolioCore

package let encoderSettings: [any AnySetting] = [
  Setting.embedder, Setting.multilingualEmbedder, Setting.reranker, Setting.reader, Setting.entailment,
  Setting.nameTagger,
]

extension Setting<String> {
  package static let embedder: Self = repository(
    "encoders.embedder", "sentence-transformers/all-MiniLM-L6-v2",
    help: "The embedder for English documents. After a change, resuming indexes them again.")
  package static let multilingualEmbedder: Self = repository(
    "encoders.multilingual", "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    help: "The embedder for documents in other languages.")
  package static let reranker: Self = repository(
    "encoders.reranker", "cross-encoder/ms-marco-MiniLM-L6-v2", help: "The cross-encoder that orders English passages.")
  package static let reader: Self = repository(
    "encoders.reader", "deepset/tinyroberta-squad2",
    help: "The model that finds the answer's words in an English passage, or finds that it has none.")
  package static let entailment: Self = repository(
    "encoders.entailment", "cross-encoder/nli-MiniLM2-L6-H768",
    help: "The model that tests a claim, or a language model's sentence, against an English passage.")
  package static let nameTagger: Self = repository(
    "encoders.names", "dslim/distilbert-NER", help: "The model that tells people from places, for a list of characters."
  )

  private static func repository(_ name: String, _ standard: String, help: String) -> Self {
    Self(name, default: standard, help: help, expecting: "a Hugging Face repository, as in \(standard)") {
      $0.split(separator: "/", omittingEmptySubsequences: false).map(\.isEmpty) == [false, false]
    }
  }
}
