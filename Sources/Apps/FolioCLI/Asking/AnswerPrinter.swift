import FolioCore
import FolioKit

/// Prints an answer as it comes: the quote with its page at once, and under it the model's sentences.
struct AnswerPrinter {
  private static let generalLabel: Text = Text(
    "Not from your documents. The model's own knowledge, unchecked:", .warning)

  private let console: Console
  private var wrapper: LineWrapper
  private var quoted: [Citation] = []
  private var isWriting: Bool = false
  private var hasWritten: Bool = false

  /// Shows the stream, and returns its answer.
  static func show(_ stream: AnswerStream, on console: Console, options: AskOptions) async throws -> Answer {
    var printer = AnswerPrinter(console: console, wrapper: LineWrapper(width: console.width))
    defer { console.endProgress() }
    do {
      let answer = try await stream.answer { printer.show($0, options: options) }
      printer.finish(answer)
      return answer
    } catch {
      printer.endText()
      throw error
    }
  }

  private mutating func show(_ event: AnswerEvent, options: AskOptions) {
    if let quote = event.quote {
      if quote.kind == .interpretation {
        let reading = options.quotesOnly ? "" : ", and one reading of it"
        console.paragraph(Text("Evidence from across the text\(reading):", .dim))
      }
      console.quote(quote.citations, marking: quote.key)
      quoted = quote.citations
      if !options.quotesOnly { console.progress(Text("Writing…", .dim)) }
    } else if let text = event.text {
      if !hasWritten, quoted.isEmpty, options.allowsGeneralAnswer { console.paragraph(Self.generalLabel) }
      // A progress line has ended the last paragraph's line already.
      let piece = isWriting ? text : String(text.trimmingPrefix("\n"))
      (isWriting, hasWritten) = (true, true)
      console.write(wrapper.append(Text(piece)) + (quoted.isEmpty ? "" : wrapper.finish()))
    } else if let citations = event.citations {
      console.write(wrapper.append(" " + citations.pagesInBrackets) + wrapper.finish())
    } else if let progress = event.progress {
      if console.streams.isInteractive { endText() }
      console.progress("Summarizing", fraction: progress)
    }
  }

  private mutating func endText() {
    if isWriting {
      console.print(wrapper.finish())
      wrapper = LineWrapper(width: console.width)
    }
    isWriting = false
  }

  private mutating func finish(_ answer: Answer) {
    let wrote = hasWritten
    endText()
    guard answer.status == .answered else {
      console.paragraph(Text((quoted.isEmpty ? "" : "That does not answer the question. ") + answer.text))
      if !answer.nearest.isEmpty { console.paragraph("Nearest: \(answer.nearest.text)", hanging: 2) }
      return
    }
    if answer.kind == .general, !wrote {
      console.paragraph(Self.generalLabel)
      console.paragraph(Text(answer.text))
    }
    if let working = answer.working { console.paragraph(Text(working, .dim), hanging: 2) }
    let isShown = answer.citations.allSatisfy { citation in
      quoted.contains { $0.place == citation.place && $0.range.overlaps(citation.range) }
    }
    if !isShown, answer.kind == .fact {
      if wrote { console.print() }
      console.quote(answer.citations, marking: answer.key)
    } else if wrote, !answer.claims.isEmpty {
      let names = answer.citations.map(\.place.document).uniqued()
      console.paragraph("— \(Text(names.joined(separator: "; ")).oneLine), pages in brackets\n", hanging: 2)
    } else if wrote, !answer.citations.isEmpty {
      console.paragraph("— \(answer.citations.map(\.place).text)\n", hanging: 2)
    }
    if !wrote, let short = answer.short { console.paragraph("Answer: \(short, .bold)", hanging: 2) }
    var notes = answer.kind == .fact ? ["Confidence: \(answer.confidence.rawValue)."] : []
    if answer.kind == .interpretation, wrote { notes.append("This is an interpretation.") }
    if answer.isCutOff { notes.append("The model was cut off before its end.") }
    if let notice = answer.notice { notes.append(notice) }
    if answer.isKeywordOnly { notes.append("Searched by keywords alone. `folio resume` adds any missing vectors.") }
    if !notes.isEmpty {
      console.paragraph(Text(notes.joined(separator: " "), answer.confidence == .low ? .warning : .dim))
    }
    if console.isTerminal {
      for question in answer.followUps { console.paragraph(Text("Try: " + question, .dim), hanging: 5) }
    }
  }
}

extension Console {
  /// Prints each page's words, with the page under them.
  func quote(_ citations: [Citation], marking key: String? = nil) {
    let pages = citations.reduce(into: [[Citation]]()) { pages, citation in
      if pages.last?.first?.place == citation.place {
        pages[pages.count - 1].append(citation)
      } else {
        pages.append([citation])
      }
    }
    for page in pages {
      // A table's header is cited after its rows, and read before them.
      for citation in page.sorted(by: { $0.range.lowerBound < $1.range.lowerBound }) {
        let marks = key.map { citation.quote.byteRanges(of: $0.trimmingPrefix(" ").description) } ?? []
        // The rest of a table's row must not look like the next row.
        let hanging = citation.quote.contains(" | ") ? 4 : 2
        paragraph(Text(citation.quote, marking: Array(marks.prefix(1))), indent: 2, hanging: hanging)
      }
      paragraph("— \(page[0].place.text)", indent: 2, hanging: 4)
      print()
    }
  }
}

extension [Citation] {
  var pagesInBrackets: Text {
    let labels = map(\.place).sorted { $0.page < $1.page }.map(\.label)
    return Text("[\(labels.uniqued().joined(separator: ", "))]", .dim).oneLine
  }
}

extension Place {
  var text: Text { "\(Text(document).oneLine), \(Text(pageName, .accent).oneLine)" }
}

extension [Place] {
  /// Each page once, and a document's name once for a run of its pages.
  var text: Text {
    var seen: Set<Place> = []
    let places = filter { seen.insert($0).inserted }
    return places.indices.map { index in
      index > 0 && places[index - 1].documentID == places[index].documentID
        ? ", " + Text(places[index].label, .accent).oneLine : (index > 0 ? "; " : "") + places[index].text
    }.joined()
  }
}

extension Text {
  /// `ranges` are UTF-8 offsets in `string`.
  init(_ string: String, marking ranges: [Range<Int>]) {
    self = ""
    var end = 0
    for range in ranges.sorted(by: { $0.lowerBound < $1.lowerBound }) where range.upperBound > end {
      let start = Swift.max(range.lowerBound, end)
      self += Text(string[bytes: end..<start]) + Text(string[bytes: start..<range.upperBound], .highlight)
      end = range.upperBound
    }
    self += Text(string[bytes: end..<Swift.max(end, string.utf8.count)])
  }
}
