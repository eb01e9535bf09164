import FolioText
import FolioValues

/// Reads an EPUB 2 or 3 book, chapter by chapter in the order of its spine.
struct EPUBReader {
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

    var reader = EPUBReader(archive, reading, navigation: try EPUBNavigation(package, in: archive))
    for (index, file) in package.spine.enumerated() {
      try reader.readChapter(file)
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

  private mutating func readChapter(_ file: String) throws {
    try reading.stop.check()
    guard let bytes = try archive.bytes(of: file) else { return }
    guard TextEncoding.isText(Array(bytes.prefix(4096))) else {
      throw archive.contains("rights.xml") || archive.contains("META-INF/rights.xml")
        ? Self.locked : FolioError.damaged("A chapter of the EPUB is not text.")
    }
    var flow = HTMLFlow(writer: BlockWriter(pages: pages), reading: reading, outlinesHeadings: !hasContents)
    pages.startChapter()
    try arrive(at: EPUBLink(file: file, anchor: ""), in: &flow)
    for token in MarkupScanner(decoding: bytes) {
      try flow.take(token)
      guard case .open(let tag) = token else { continue }
      try reading.stop.check()
      if let anchor = tag["id"] ?? tag["name"] { try arrive(at: EPUBLink(file: file, anchor: anchor), in: &flow) }
      if !hasPageList, tag.lists("pagebreak", in: "type") || tag["role"] == "doc-pagebreak",
        let label = (tag["title"] ?? tag["aria-label"])?.cleaned.split(separator: " ").last
      {
        try flow.turn(toPage: String(label))
      }
    }
    try flow.finish()
  }

  private mutating func arrive(at link: EPUBLink, in flow: inout HTMLFlow) throws {
    for page in printedPages.removeValue(forKey: link) ?? [] { try flow.turn(toPage: page.title) }
    for section in sections.removeValue(forKey: link) ?? [] { pages.markSection(section.title, level: section.level) }
  }

  private static func encryptedFiles(in archive: ZipArchive) throws -> Set<String> {
    var files: Set<String> = []
    var isObfuscation = false
    for (tag, _) in try archive.markup(of: "META-INF/encryption.xml")?.elements ?? [] {
      if tag.name == "encryptionmethod" { isObfuscation = fontObfuscations.contains(tag["algorithm"] ?? "") }
      if tag.name == "cipherreference", !isObfuscation, let uri = tag["uri"] {
        files.insert(EPUBLink(uri, from: "", in: archive).file)
      }
    }
    return files
  }
}
