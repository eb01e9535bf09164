import FolioKit
import Foundation

extension DocumentConversation {
  /// The whole conversation as Markdown: each question with its time, its answer and its proof.
  public var markdown: String {
    exchanges.map { exchange in
      let proof = exchange.citations.map { citation in
        (escaped(citation.quote) + escaped("— " + citation.place.caption)).map { "> " + $0 }.joined(separator: "\n")
      }
      return turn(exchange.question, at: exchange.date, reply: exchange.wholeText, exchange.state, proof: proof)
    }
    .joined(separator: "\n")
  }
}

extension ChatConversation {
  /// The whole chat as Markdown. The turns of a saved chat have no times.
  public var markdown: String {
    turns.map { turn($0.message, at: $0.date, reply: $0.reply, $0.state) }.joined(separator: "\n")
  }
}

private func turn(_ message: String, at date: Date?, reply: String, _ state: ReplyState, proof: [String] = []) -> String
{
  let parts = [
    "## " + escaped(message).joined(separator: " "), date?.formatted(date: .abbreviated, time: .shortened) ?? "",
    escaped(reply).joined(separator: "\n"),
    state == .done ? "" : escaped(state.problem?.cause ?? localized("Stopped before the end")).joined(),
  ]
  return (parts + proof).filter { !$0.isEmpty }.joined(separator: "\n\n") + "\n"
}

private func escaped(_ text: String) -> [String] { [Highlight].escaped(text) }
