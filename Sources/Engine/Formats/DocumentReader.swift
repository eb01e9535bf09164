import FolioCore
import FolioText
import FolioValues

/// Turns a file's bytes into pages and an outline. Its calls block: wrap them in `offload`.
package struct DocumentReader: Sendable {
  /// How many of a file's first bytes `mayRead(startingWith:)` looks at.
  package static let headLength: Int = 8192

  package let limits: ReadingLimits

  package init(limits: ReadingLimits = ReadingLimits()) { self.limits = limits }

  /// False when a file that starts so is no supported format, and need not be copied to find that out.
  package static func mayRead(startingWith head: [UInt8]) -> Bool {
    FileKind(head: Array(head.prefix(headLength))) != nil
  }

  /// Hands over every page in order, empty ones too. If it throws, the pages so far are to be discarded.
  /// `progress` counts pages of a PDF, and bytes or chapters of other formats.
  package func read(
    _ source: any ByteSource, name: String, password: String?, stop: StopSignal,
    progress: (_ done: Int, _ total: Int) -> Void, onPage: (PageContent) throws -> Void
  ) throws -> DocumentDetails {
    guard source.count <= limits.fileSize else {
      throw FolioError.tooLarge("The file is larger than \(limits.fileSize >> 20) MB.")
    }
    return try withoutActuallyEscaping(progress) { progress in
      try withoutActuallyEscaping(onPage) { onPage in
        let reading = Reading(source: source, limits: limits, stop: stop, progress: progress, emit: onPage)
        switch FileKind(head: try source.bytes(from: 0, upTo: Self.headLength)) {
        case .pdf: return try PDFReader(reading, password: password).read()
        case .text: return try TextFile(reading).read(name: name)
        case .zip: return try Self.readArchive(reading)
        case nil: throw FolioError.unsupportedFormat
        }
      }
    }
  }

  /// A PNG of a PDF's page at `scale` pixels a point. Each of `highlighting` is a stretch of that page's text.
  package func renderPage(
    _ number: Int, of source: any ByteSource, password: String?, highlighting: [String], scale: Double, stop: StopSignal
  ) throws -> [UInt8] {
    guard FileKind(head: try source.bytes(from: 0, upTo: Self.headLength)) == .pdf else {
      throw FolioError(.unsupported, "Only a PDF's pages can be drawn.", next: "Show the page as text instead.")
    }
    let reading = Reading(source: source, limits: limits, stop: stop, progress: { _, _ in }, emit: { _ in })
    return try PDFReader(reading, password: password).render(number, highlighting: highlighting, scale: scale)
  }

  private static func readArchive(_ reading: Reading) throws -> DocumentDetails {
    let archive = try ZipArchive(reading)
    if archive.contains(EPUBPackage.container) { return try EPUBReader.read(archive, reading) }
    guard let body = try DOCXReader.body(of: archive) else { throw FolioError.unsupportedFormat }
    return try DOCXReader.read(archive, body: body, reading)
  }
}
