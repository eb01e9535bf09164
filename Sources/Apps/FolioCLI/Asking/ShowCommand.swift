import FolioCore
import FolioKit
import FolioText
import Foundation

private let image: Parameter<String?> = .option("image", "FILE", "Write one page of a PDF or a picture as a PNG image.")
private let cited: Parameter<Bool> = .flag(
  "cited", "Show the pages that the last answer cites, with its words highlighted.")
private let marked: Parameter<[String]> = .repeatedOption("highlight", "WORDS", "Highlight these words.")
private let passages: Parameter<Bool> = .flag("passages", "List the passages into which the pages are cut.")

extension Page {
  var json: JSONObject {
    ["page": number, "label": label, "approximate": isApproximate, "text": text, "recognized": isRecognized]
  }
}

extension Heading {
  func json(label: String) -> JSONObject { ["title": title, "level": level, "page": page, "label": label] }
}

extension Command {
  static let show: Command = Command(
    "show", "Print a document's pages, or draw one with the evidence highlighted.",
    parameters: [Parameter.document, Parameter.pages, cited, marked, image, passages, Parameter.unread],
    examples: ["folio show kestrel --pages 5-6", "folio show kestrel --cited --image page.png"]
  ) { context in
    let (library, document) = try await context.namedDocument()
    if context[passages] { return try await showPassages(of: document, in: library, context) }
    var scope = Scope([document])
    scope.includesUnread = context[.unread]
    var citations: [Citation] = []
    if context[cited] {
      let answers = try await library.history(in: scope).map {
        $0.answer.citations.filter { $0.place.documentID == document.id }
      }
      guard let last = answers.first(where: { !$0.isEmpty }) else {
        throw FolioError(.notFound, "No answer in the history cites \(document.name).", next: "Ask a question first.")
      }
      citations = last
    }
    var pages = try await library.pages(of: document, in: context.pageRange, includingUnread: context[.unread])
    if context[cited], context.pageRange == nil {
      let numbers = citations.map(\.place.page).prefix(context[image] == nil ? .max : 1)
      pages = pages.filter { numbers.contains($0.number) }
    }
    let (saved, phrases) = (try await library.highlights(in: scope), context[marked].map(LoosePhrase.init))
    func marks(on page: Page) -> [Range<Int>] {
      citations.filter { $0.place.page == page.number }.map(\.range) + phrases.flatMap { $0.ranges(in: page.text) }
        + (context[cited] ? [] : saved.filter { $0.place.page == page.number }.compactMap(\.range))
    }
    if let path = context[image] {
      guard pages.count == 1, let page = pages.first else {
        throw context.misuse("--image draws one page: add --pages or --cited.")
      }
      let quotes = marks(on: page).map { page.text[bytes: $0] }
      let png = try await library.image(
        ofPage: page.number, in: document, highlighting: quotes, includingUnread: context[.unread])
      try write(png, to: context.file(at: path))
      context.console.print("Wrote page \(page.label) to \(path).")
    } else if !context.console.wantsJSON {
      for page in pages {
        let origin = page.isRecognized ? ", recognised from a picture" : ""
        context.console.print(
          Text(
            "\(Page.namesRows(page.label) ? "" : page.isApproximate ? "About page " : "Page ")\(page.label) (@\(page.number))"
              + origin,
            .accent
          ).oneLine)
        context.console.paragraph(Text(page.text + "\n", marking: marks(on: page)))
      }
    }
    try context.console.json(["pages": pages.map(\.json)])
  }

  static let outline: Command = Command(
    "outline", "List a document's headings, up to the reading position.",
    parameters: [Parameter.document, Parameter.unread],
    examples: ["folio outline kestrel"]
  ) { context in
    let (library, document) = try await context.namedDocument()
    let outline = try await library.labelledOutline(of: document, includingUnread: context[.unread])
    if outline.isEmpty { context.console.print("No headings.") }
    for (heading, label) in outline {
      context.console.paragraph(
        "\(Text(heading.title).oneLine)  \(Text(label, .accent).oneLine)", indent: 2 * min(max(heading.level - 1, 0), 6)
      )
    }
    try context.console.json(["outline": outline.map { $0.heading.json(label: $0.label) }])
  }

  private static func showPassages(of document: Document, in library: Library, _ context: Context) async throws {
    let all = try await library.passages(of: document, in: context.pageRange, includingUnread: context[.unread])
    for passage in all where !context.console.wantsJSON {
      let (place, range) = (Place(passage.page, of: passage.document), passage.chunk.range)
      let details = ["bytes \(range.lowerBound)–\(range.upperBound)"] + passage.headingPath
      context.console.print(
        Text(place.pageName, .accent).oneLine + Text(details.map { " · " + $0 }.joined(), .dim).oneLine)
      context.console.paragraph(Text(passage.text + "\n"), indent: 2)
    }
    try context.console.json([
      "passages": all.map { passage in
        Place(passage.page, of: passage.document).json.merging([
          "section": passage.headingPath.last, "start": passage.chunk.range.lowerBound,
          "end": passage.chunk.range.upperBound,
          "text": passage.text, "indexed": passage.indexText,
        ])
      }
    ])
  }

  /// A slip such as `--image manual.pdf` must not cost the person a file, so only an earlier image is replaced.
  private static func write(_ png: Data, to url: URL) throws {
    if let old = try AtomicFile.read(url), !old.isEmpty, !old.starts(with: png.prefix(8)) {
      throw FolioError(.failed, "\(url.path) exists, and is not a PNG image.", next: "Choose another name.")
    }
    try png.write(to: url, options: .atomic)
  }
}
