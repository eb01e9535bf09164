import AppModel
import SwiftUI

/// A question, its answer, and the proof.
struct ExchangeView: View {
  let library: OpenLibrary
  let exchange: Exchange

  var body: some View {
    VStack(alignment: .leading, spacing: 12) {
      MessageBubble(text: exchange.question)
      if let short = exchange.short { Text(short).font(.title2.bold()).textSelection(.enabled) }
      reply
      if let working = exchange.working {
        Label(working, systemImage: "equal.square").font(.callout).monospacedDigit().textSelection(.enabled)
      }
      if exchange.state == .writing, let progress = exchange.progress { ProgressView(value: progress) }
      ReplyStatus(state: exchange.state)
      ForEach(exchange.citations, id: \.self) { citation in CitationButton(library: library, citation: citation) }
      if let answer = exchange.answer, exchange.state != .writing, exchange.verdict == nil {
        ForEach(answer.nearest, id: \.self) { place in
          Button("Closest: \(place.caption)") { library.shelf.open(place: place) }
            .font(.footnote).buttonStyle(.borderless)
        }
        AnswerLabels(answer: answer)
      }
      if exchange.state != .writing { actions }
    }
  }

  @ViewBuilder private var reply: some View {
    if let verdict = exchange.verdict {
      let symbols: [ClaimCheck.Verdict: String] = [.supported: "checkmark.seal", .contradicted: "xmark.seal"]
      Label(exchange.text, systemImage: symbols[verdict] ?? "questionmark.circle").font(.headline)
    } else if !exchange.blocks.isEmpty {
      MarkdownView(blocks: exchange.blocks, citations: exchange.citations) { library.shelf.open($0) }
    } else if exchange.isMarkdown {
      MarkdownView(text: exchange.text)
    } else {
      Text(exchange.text).textSelection(.enabled)
    }
  }

  private var actions: some View {
    HStack(spacing: 24) {
      Button("Retry", systemImage: "arrow.clockwise") { library.conversation.retry(exchange) }
      if !exchange.text.isEmpty {
        Button("Copy", systemImage: "doc.on.doc") { copyToClipboard(exchange.textToCopy) }
        ShareLink(item: exchange.textToCopy)
      }
      if exchange.canRate {
        TaskButton("Helpful", systemImage: "hand.thumbsup") { await library.conversation.rate(exchange, helpful: true) }
          .selected(exchange.wasHelpful == true)
        TaskButton("Not Helpful", systemImage: "hand.thumbsdown") {
          await library.conversation.rate(exchange, helpful: false)
        }
        .selected(exchange.wasHelpful == false)
      }
    }
    .labelStyle(.iconOnly).buttonStyle(.borderless)
  }
}

private struct CitationButton: View {
  let library: OpenLibrary
  let citation: Citation

  var body: some View {
    Button {
      library.shelf.open(citation)
    } label: {
      VStack(alignment: .leading, spacing: 4) {
        Text(citation.quote).font(.system(.callout, design: .serif)).lineLimit(4).multilineTextAlignment(.leading)
        Text(citation.place.caption).font(.caption.weight(.medium)).foregroundStyle(
          .tint)
      }
      .quoteBar().frame(maxWidth: .infinity, alignment: .leading).contentShape(Rectangle())
    }
    .buttonStyle(.plain).accessibilityHint("Opens the page").accessibilityIdentifier("citation")
    .contextMenu {
      TaskButton("Highlight", systemImage: "highlighter") { await library.highlights.add(citation) }
      Button("Copy", systemImage: "doc.on.doc") { copyToClipboard(citation.quote) }
    }
  }
}

private struct AnswerLabels: View {
  let answer: Answer

  var body: some View {
    VStack(alignment: .leading, spacing: 4) {
      if answer.status == .answered {
        switch answer.confidence {
        case .high: Label("High confidence", systemImage: "checkmark.seal")
        case .medium: Label("Medium confidence", systemImage: "circle.lefthalf.filled")
        default: Label("Low confidence: check the page", systemImage: "questionmark.circle")
        }
        if answer.source == .quote { Label("In the document’s own words", systemImage: "text.quote") }
      }
      if answer.kind == .interpretation { Label("One reading of the evidence", systemImage: "lightbulb") }
      if answer.isKeywordOnly { Label("Found by keywords only: indexing is not finished", systemImage: "hourglass") }
      if answer.isCutOff { Label("Stopped before the end", systemImage: "stop.circle") }
      if let notice = answer.localizedNotice { Label(notice, systemImage: "exclamationmark.circle") }
    }
    .font(.caption).foregroundStyle(.secondary)
  }
}

extension View {
  fileprivate func selected(_ isOn: Bool) -> some View {
    symbolVariant(isOn ? .fill : .none).accessibilityAddTraits(isOn ? .isSelected : [])
  }
}
