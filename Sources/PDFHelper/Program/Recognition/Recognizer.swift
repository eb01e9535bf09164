import PDFWire

/// Reads scans. Most pages are upright and in the language of the page before, so that is tried first. Only a poor
/// result pays for finding the orientation, the script and the language.
final class Recognizer {
  private let languages: Languages
  private var engine: Tesseract?
  private lazy var detector: Tesseract? = languages["osd"].flatMap(Tesseract.init)

  init(languageFolder: String) {
    languages = Languages(folder: languageFolder)
    engine = languages.candidates(for: Languages.latin).lazy.compactMap(Tesseract.init).first
  }

  func words(onPage number: Int, of document: any Document) -> PageWords? {
    guard let engine else { return Self.unread(lacking: "tesseract-ocr") }
    guard let scan = document.sheet(number).flatMap(Scan.straightening) else { return nil }
    var best = engine.read(scan)
    if best.isSure && !best.isForeign { return best.page }

    var script = best.isSure ? Languages.script(of: engine.language.code) : nil
    if !best.isSure, !best.lines.isEmpty, let found = detector?.orientation(of: scan) {
      script = found.script
      if found.turns != 0, let turned = scan.turned(found.turns).map({ engine.read($0) }),
        turned.score > best.score || !best.isLegible
      {
        best = turned
      }
    }
    guard !best.isSure || best.isForeign, best.isPrint else { return best.page }
    best = inBestLanguage(best, script: script ?? Languages.latin)
    guard !best.isSure || best.isForeign, let script else { return best.page }

    // Another script read as Latin is gibberish. Another Latin language only lacks its accents.
    let isOwnScript = self.engine.map { Languages.script(of: $0.language.code) } == script
    guard isOwnScript ? best.isForeign && best.isLegible : !best.isSure else { return best.page }
    var page = isOwnScript ? best.page : Self.unread(lacking: "")
    page.missingPackages = languages.missingPackages(for: script)
    return page
  }

  private static func unread(lacking packages: String) -> PageWords {
    var page = PageWords(width: 1, height: 1, origin: .recognized)
    page.missingPackages = packages
    return page
  }

  private func inBestLanguage(_ first: Transcript, script: String) -> Transcript {
    let others = languages.candidates(for: script).filter {
      $0 != engine?.language && (!first.isSure || Languages.script(of: $0.code) == script)
    }
    guard !others.isEmpty, let engine else { return first }
    var best = (engine: engine, score: engine.read(first.scan, part: first.sample).score)
    for other in others.lazy.compactMap(Tesseract.init) {
      let score = other.read(first.scan, part: first.sample).score
      if score > best.score { best = (other, score) }
    }
    guard best.engine !== engine else { return first }
    let second = best.engine.read(first.scan)
    guard second.score > first.score else { return first }
    self.engine = best.engine
    return second
  }
}
