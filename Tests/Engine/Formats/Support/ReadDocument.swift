import FolioCore
import FolioFormats
import FolioText
import FolioValues

/// All that one call of the reader gave.
struct ReadDocument {
  let contents: [PageContent]
  let details: DocumentDetails

  init(
    _ source: any ByteSource, name: String = "file", password: String? = nil, encoding: String? = nil,
    limits: ReadingLimits = ReadingLimits(),
    stop: StopSignal = StopSignal(), recognized: RecognizedPages = RecognizedPages()
  ) throws {
    var pages: [PageContent] = []
    details = try DocumentReader(limits: limits).read(
      source, name: name, password: password, encoding: encoding.map(TextEncoding.init(named:)), stop: stop,
      recognized: recognized,
      progress: { _, _ in }, onPage: { pages.append($0) })
    contents = pages
  }

  init(text: String, name: String = "file") throws { try self.init(Array(text.utf8), name: name) }

  var pages: [Page] { contents.map(\.page) }
  var texts: [String] { pages.map(\.text) }
  var text: String { texts.joined(separator: "\n\n") }
  var labels: [String] { pages.map(\.label) }
  /// Each outline entry as its level, title and page.
  var outline: [String] { details.outline.map { "\($0.level) \($0.title) @\($0.page)" } }

  var omissions: [String] { details.omissions.map { "\($0.count) \($0.kind.rawValue)" } }
  /// The head of each table on each page.
  var heads: [String] {
    contents.flatMap { content in content.blocks.filter { $0.kind == .table }.map { content.page.text[bytes: $0.head] }
    }
  }

  func texts(of role: Block.Role) -> [String] {
    contents.flatMap { content in content.blocks.filter { $0.role == role }.map { content.page.text[bytes: $0.range] } }
  }

  /// The line of text that an outline entry points at.
  func line(at heading: Heading) -> String {
    String(decoding: pages[heading.page - 1].text.utf8.dropFirst(heading.offset).prefix { $0 != 0x0A }, as: UTF8.self)
  }
}

/// The code of the error that reading gives, or nil if there is none.
func refusal(
  of bytes: [UInt8], name: String = "file", password: String? = nil, limits: (inout ReadingLimits) -> Void = { _ in }
) -> FolioError.Code? {
  var chosen = ReadingLimits()
  limits(&chosen)
  do {
    _ = try ReadDocument(bytes, name: name, password: password, limits: chosen)
    return nil
  } catch {
    return FolioError(error).code
  }
}
