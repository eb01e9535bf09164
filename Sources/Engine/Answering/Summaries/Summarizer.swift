import FolioStore
import FolioText
import FolioValues
import Foundation

/// Summarises the pages of one document in parts of equal length, so that no page is left out of the reckoning.
struct Summarizer: Sendable {
  private struct Plan: Sendable {
    let document: ScopedDocument
    let parts: [Range<Int>]
    let span: PageSpan
    let keySentences: KeySentences
  }

  private static let instructions: String =
    "Summarize the text in two short sentences, using only what it says. Keep its words, names and numbers."

  let snapshot: LibrarySnapshot
  let cache: SummaryCache
  let writer: Writer?

  /// Nil if there is no text to summarise.
  func summarize(_ id: String, section: String?, as question: String, emit: @Sendable (AnswerEvent) -> Void)
    async throws -> Answer?
  {
    guard let plan = try await snapshot.read({ try Self.plan(id, section: section, in: $0) }) else { return nil }
    var answer = Answer(to: question, "")
    (answer.kind, answer.confidence) = (.summary, .medium)
    let count = plan.parts.count == 1 ? 4 : writer == nil ? 2 : 3
    for (number, part) in plan.parts.enumerated() {
      try Task.checkCancellation()
      emit(AnswerEvent(progress: Double(number) / Double(plan.parts.count)))
      let (quote, labels) = try await snapshot.read { view in
        let pages = try view.pages(of: id, in: part).map { plan.span.excerpt(of: $0, in: plan.document) }
        return (Quote(excerpts: plan.keySentences.pick(count, from: pages)), pages.map(\.page.label))
      }
      guard let first = labels.first, let last = labels.last, !quote.excerpts.isEmpty else { continue }
      let written = try await draft(of: quote, pages: ClosedRange(part), in: plan.document)
      let draft = written?.sentences.isEmpty == false ? written : nil
      answer.notice = answer.notice ?? written?.notice
      let heading = plan.parts.count == 1 ? "" : first == last ? "Page \(first): " : "Pages \(first)–\(last): "
      let text =
        (answer.text.isEmpty ? "" : "\n\n") + heading
        + (draft?.text ?? quote.excerpts.map(\.text).joined(separator: " … "))
      emit(AnswerEvent(text: text))
      answer.text += text
      answer.furthestPages[id] = part.upperBound - 1
      answer.citations += draft?.citations ?? quote.excerpts.map(\.citation)
      if draft != nil { answer.source = .model }
    }
    emit(AnswerEvent(progress: 1))
    return answer.citations.isEmpty ? nil : answer
  }

  /// The model's wording of a part, from the cache if it has read the same sentences before.
  private func draft(of quote: Quote, pages: ClosedRange<Int>, in document: ScopedDocument) async throws -> Writer
    .Draft?
  {
    guard let writer, let context = Context(quote.excerpts) else { return nil }
    let recipe = ([writer.model.name, Self.instructions] + quote.excerpts.map { "\($0.page.number):\($0.range)" })
      .joined(separator: "\n")
    var draft: Writer.Draft
    let stored = try await snapshot.read { try $0.summary(of: pages, in: document.id, recipe: recipe) }
    // One that another release wrote in another form is simply made again.
    if let cached = stored.flatMap({ try? JSONDecoder().decode(Writer.Draft.self, from: Data($0.utf8)) }) {
      draft = cached
    } else {
      draft = try await writer.write(Brief("Summary:", instructions: Self.instructions), from: context)
      let json = String(decoding: try JSONEncoder().encode(draft), as: UTF8.self)
      if !draft.isCutOff, draft.notice == nil {
        try await cache.save(json, of: pages, in: document, recipe: recipe)
      }
    }
    return draft
  }

  private static func plan(_ id: String, section: String?, in view: ScopedView) throws -> Plan? {
    guard let document = view.document(id) else { return nil }
    let span =
      try section.map { try PageSpan(section: $0, of: document, in: view) } ?? PageSpan(pages: document.pages)
    var (sizes, pageCounts): ([(page: Int, words: Int)], [String: Int]) = ([], [:])
    try view.forEachPage(of: id, in: span.pages) { page in
      let excerpt = span.excerpt(of: page, in: document)
      guard excerpt.words > 0 else { return }
      sizes.append((page.number, excerpt.words))
      for term in Set(KeySentences.terms(of: excerpt.text)) { pageCounts[term, default: 0] += 1 }
    }
    let total = sizes.reduce(0) { $0 + $1.words }
    guard total > 0 else { return nil }
    let count = min(AnswerTuning.mostParts, 1 + total / AnswerTuning.wordsInPart)
    var (parts, start, words): ([Range<Int>], Int?, Int) = ([], nil, 0)
    for (page, size) in sizes {
      words += size
      let first = start ?? page
      start = words * count >= total * (parts.count + 1) || words == total ? nil : first
      if start == nil { parts.append(first..<page + 1) }
    }
    return Plan(
      document: document, parts: parts, span: span,
      keySentences: KeySentences(pageCounts: pageCounts, pages: sizes.count))
  }
}

extension PageSpan {
  fileprivate func excerpt(of page: Page, in document: ScopedDocument) -> Excerpt {
    let excerpt = Excerpt(page, of: document)
    return excerpt.choosing(excerpt.indices(overlapping: offsets(onPage: page.number)))
  }
}
