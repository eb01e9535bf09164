import AppModel
import SwiftUI

struct MarkdownView: View {
  let blocks: [MarkdownBlock]
  var citations: [Citation] = []
  /// Called for the citation of a claim that was tapped.
  var open: @MainActor (Citation) -> Void = { _ in }

  var body: some View {
    VStack(alignment: .leading, spacing: 10) {
      ForEach(blocks) { BlockView(block: $0, citations: citations) }
    }
    .textSelection(.enabled)
    .frame(maxWidth: .infinity, alignment: .leading)
    .environment(
      \.openURL,
      OpenURLAction { url in
        if let index = Int(url.lastPathComponent), citations.indices.contains(index) { open(citations[index]) }
        return .handled
      })
  }
}

extension MarkdownView {
  init(text: String) { self.init(blocks: MarkdownBlock.all(in: text)) }
}

private struct BlockView: View {
  let block: MarkdownBlock
  let citations: [Citation]

  var body: some View {
    switch block.kind {
    case .paragraph: Text(inline)
    case .heading: Text(inline).font(block.level == 1 ? .title2.bold() : .headline).accessibilityAddTraits(.isHeader)
    case .item:
      HStack(alignment: .firstTextBaseline) {
        Text(block.marker).foregroundStyle(.secondary).monospacedDigit()
        Text(inline)
      }
      .padding(.leading, CGFloat(block.level) * 18)
    case .quote: Text(inline).foregroundStyle(.secondary).quoteBar()
    case .code:
      ScrollView(.horizontal) { Text(block.text).font(.callout.monospaced()).padding(10) }
        .background(.quaternary, in: RoundedRectangle(cornerRadius: 8))
    case .rule: Divider()
    }
  }

  /// Each claim is a link to its evidence, and the last of those that share some is followed by its page.
  private var inline: AttributedString {
    guard !block.claims.isEmpty else { return styled(block.text) }
    var whole = AttributedString()
    for (claim, next) in zip(block.claims, block.claims.dropFirst().map(\.evidence) + [nil]) {
      var words = styled(claim.text)
      if let index = claim.evidence {
        words.swiftUI.foregroundColor = Color.primary
        if next != index {
          let gap = claim.text.last?.isWhitespace == true ? "" : " "
          words.append(AttributedString(gap + "(" + citations[index].place.localizedPageName + ") "))
        }
        words.link = URL(string: "evidence:/\(index)")
      }
      whole.append(words)
    }
    return whole
  }

  /// The text's own links are not live: a document could talk a model into writing one that carries its text away.
  private func styled(_ text: String) -> AttributedString {
    guard !block.isLiteral else { return AttributedString(text) }
    let options = AttributedString.MarkdownParsingOptions(interpretedSyntax: .inlineOnlyPreservingWhitespace)
    var styled = (try? AttributedString(markdown: text, options: options)) ?? AttributedString(text)
    styled.link = nil
    return styled
  }
}

extension View {
  func quoteBar() -> some View {
    padding(.leading, 12).overlay(alignment: .leading) { Capsule().fill(.tint).frame(width: 3) }
  }
}

extension Text {
  init(runs: [TextRun]) {
    var whole = AttributedString()
    for run: TextRun in runs {
      var part = AttributedString(run.text)
      if run.isMarked { part.swiftUI.backgroundColor = Color.yellow.opacity(0.35) }
      whole.append(part)
    }
    self.init(whole)
  }
}
