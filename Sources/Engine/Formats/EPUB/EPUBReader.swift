import FolioText
import FolioValues

/// Reads an EPUB 2 or 3 book, chapter by chapter in the order of its spine.
final class EPUBReader {
  private static let largestCover: Int = 8 << 20
  /// These scramble a font so that it cannot be lifted out. The text is open.
  private static let fontObfuscations: Set<String> = [
    "http://www.idpf.org/2008/embedding", "http://ns.adobe.com/pdf/enc#RC",
  ]
  private static let locked: FolioError = FolioError(
    .drm, "This book is locked by DRM, and opens only in its seller's app.", next: "Add a DRM-free copy of the book.")

  private let archive: ZipArchive
  private let reading: Reading
  private let pages: Paginator
  private var sections: [EPUBLink: [EPUBNavigation.Entry]]
  private var printedPages: [EPUBLink: [EPUBNavigation.Entry]]
  /// Most chapters link the same sheets, which are parsed once.
  private var styleSheets: [String: StyleSheet] = [:]
  private let hasContents: Bool
  private let hasPageList: Bool

  static func read(_ archive: ZipArchive, _ reading: Reading) throws -> DocumentDetails {
    let encrypted = try encryptedFiles(in: archive)
    let package: EPUBPackage
    do { package = try EPUBPackage(archive) } catch { throw encrypted.isEmpty ? error : locked }
    guard encrypted.isDisjoint(with: package.spine) else { throw locked }
    let missing = package.spine.count { !archive.contains($0) }
    guard missing < package.spine.count else { throw FolioError.damaged("The EPUB's chapters are missing.") }
    try reading.limits.check(unpacked: package.spine.reduce(0) { min($0 + (archive.size(of: $1) ?? 0), 1 << 50) })

    let reader = EPUBReader(archive, reading, navigation: try EPUBNavigation(package, in: archive))
    for (index, file) in package.spine.enumerated() {
      try reader.readChapter(file, role: package.roles[file] ?? .body)
      reading.progress(index + 1, package.spine.count)
    }
    var details = try reader.pages.finish(format: "epub")
    (details.title, details.author, details.missingChapters) = (package.title, package.author, missing)
    details.outline = details.outline.levelled
    if let cover = package.cover, !encrypted.contains(cover), archive.size(of: cover) ?? 0 <= largestCover {
      details.cover = try archive.bytes(of: cover)
    }
    return details
  }

  private init(_ archive: ZipArchive, _ reading: Reading, navigation: EPUBNavigation) {
    self.archive = archive
    self.reading = reading
    pages = Paginator(reading, isEstimating: true)
    pages.printedLabels = Set(navigation.pages.map(\.title))
    hasContents = navigation.contents.count > 1
    hasPageList = !navigation.pages.isEmpty
    sections = Dictionary(grouping: hasContents ? navigation.contents : [], by: \.link)
    printedPages = Dictionary(grouping: navigation.pages, by: \.link)
  }

  private func readChapter(_ file: String, role: Block.Role) throws {
    try reading.stop.check()
    guard let bytes = try archive.bytes(of: file) else { return }
    guard TextEncoding.isText(Array(bytes.prefix(4096))) else {
      throw archive.contains("rights.xml") || archive.contains("META-INF/rights.xml")
        ? Self.locked : FolioError.damaged("A chapter of the EPUB is not text.")
    }
    let writer = BlockWriter(pages: pages)
    writer.role = role
    let flow = HTMLFlow(writer: writer, reading: reading)
    (flow.outlinesHeadings, flow.pageMarks.areListed) = (!hasContents, hasPageList)
    flow.marksAtAnchor = { self.marks(at: EPUBLink(file: file, anchor: $0)) }
    flow.linkedStyleSheet = { try self.styleSheet(EPUBLink($0, from: file, in: self.archive).file) }
    pages.startChapter()
    for mark in marks(at: EPUBLink(file: file, anchor: "")) { try writer.mark(mark, endsText: false) }
    try flow.read(TextEncoding.text(ofMarkup: bytes, chosen: reading.encoding))
  }

  private func styleSheet(_ file: String) throws -> StyleSheet? {
    if styleSheets[file] == nil, let bytes = try archive.bytes(of: file) {
      styleSheets[file, default: StyleSheet()].add(String(decoding: bytes, as: UTF8.self))
    }
    return styleSheets[file]
  }

  private func marks(at link: EPUBLink) -> [BlockWriter.Mark] {
    (printedPages.removeValue(forKey: link) ?? []).map { .printedPage($0.title) }
      + (sections.removeValue(forKey: link) ?? []).map { .section($0.title, level: $0.level) }
  }

  private static func encryptedFiles(in archive: ZipArchive) throws -> Set<String> {
    let root = try archive.lenientXML("META-INF/encryption.xml")
    let locked = (root?.descendants("encrypteddata") ?? []).filter {
      !fontObfuscations.contains($0.descendant("encryptionmethod")?["algorithm"] ?? "")
    }
    return Set(
      locked.compactMap { $0.descendant("cipherreference")?["uri"] }.map { EPUBLink($0, from: "", in: archive).file })
  }
}
