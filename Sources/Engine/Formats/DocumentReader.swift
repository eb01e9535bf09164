import FolioCore
import FolioText
import FolioValues

/// Turns a file's bytes into pages and an outline. Its calls block: wrap them in `offload`.
package struct DocumentReader: Sendable {
  /// Raise it when any file would be read otherwise. Libraries then read their documents again.
  package static let version: Int = 2

  /// How many of a file's first bytes `admit` looks at.
  package static let headLength: Int = 8192

  package let limits: ReadingLimits

  package init(limits: ReadingLimits = ReadingLimits()) { self.limits = limits }

  /// Refuses a file that is too large or of no supported format, which need not be copied to find that out.
  package func admit(size: Int, head: [UInt8], encoding: TextEncoding? = nil) throws {
    _ = try kind(size: size, head: head, encoding: encoding)
  }

  /// Hands over every page in order, empty ones too. If it throws, the pages so far are to be discarded.
  /// `progress` counts pages of a PDF, and bytes or chapters of other formats.
  package func read(
    _ source: any ByteSource, name: String, password: String?, encoding: TextEncoding? = nil, stop: StopSignal,
    recognized: RecognizedPages = RecognizedPages(),
    progress: (_ done: Int, _ total: Int) -> Void, onPage: (PageContent) throws -> Void
  ) throws -> DocumentDetails {
    let kind = try kind(size: source.count, head: source.bytes(from: 0, upTo: Self.headLength), encoding: encoding)
    return try withoutActuallyEscaping(progress) { progress in
      try withoutActuallyEscaping(onPage) { onPage in
        let reading = Reading(
          source: source, limits: limits, stop: stop, recognized: recognized, progress: progress, emit: onPage,
          encoding: encoding)
        switch kind {
        case .pdf: return try PDFReader(reading, password: password, isPicture: false).read()
        case .picture: return try PDFReader(reading, password: nil, isPicture: true).read()
        case .text: return try TextFile.read(reading, name: name)
        case .zip: return try Self.readArchive(reading)
        }
      }
    }
  }

  /// A PNG of a picture or a PDF's page at `scale` pixels a point. Each of `highlighting` is a stretch of that page's text.
  package func renderPage(
    _ number: Int, of source: any ByteSource, password: String?, highlighting: [String], scale: Double,
    stop: StopSignal,
    recognized: RecognizedPages = RecognizedPages()
  ) throws -> [UInt8] {
    let kind = FileKind(head: try source.bytes(from: 0, upTo: Self.headLength))
    guard kind == .pdf || kind == .picture else {
      throw FolioError(.unsupported, "Only PDFs and pictures can be drawn.", next: "Show the page as text instead.")
    }
    let reading = Reading(
      source: source, limits: limits, stop: stop, recognized: recognized, progress: { _, _ in }, emit: { _ in })
    return try PDFReader(reading, password: password, isPicture: kind == .picture).render(
      number, highlighting: highlighting, scale: scale)
  }

  private func kind(size: Int, head: [UInt8], encoding: TextEncoding?) throws -> FileKind {
    guard let kind = FileKind(head: head, encoding: encoding) else { throw FolioError.unsupportedFormat }
    let (name, limit) = kind == .text ? ("text file", limits.textSize) : ("file", limits.fileSize)
    guard size <= limit else { throw FolioError.tooLarge("The \(name) is larger than \(limit >> 20) MB.") }
    return kind
  }

  private static func readArchive(_ reading: Reading) throws -> DocumentDetails {
    let archive = try ZipArchive(reading)
    if archive.contains(EPUBPackage.container) { return try EPUBReader.read(archive, reading) }
    if let kind = try OpenDocument.kind(of: archive) {
      return try kind == .text ? ODTReader.read(archive, reading) : ODSReader.read(archive, reading)
    }
    guard let main = try OfficePart.main(of: archive) else { throw FolioError.unsupportedFormat }
    switch main.name.lowercased().prefix(while: { $0 != "/" }) {
    case "word": return try DOCXReader.read(main, reading)
    case "xl" where main.name.hasSuffix(".xml"): return try XLSXReader.read(main, reading)
    case "ppt": return try PPTXReader.read(main, reading)
    default: throw FolioError.unsupportedFormat
    }
  }
}
