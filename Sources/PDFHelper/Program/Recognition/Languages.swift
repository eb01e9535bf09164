import Glibc

/// One of Tesseract's files of trained data.
struct Language: Equatable {
  let code: String
  let folder: String

  /// Text in other scripts has Latin names and units in it.
  var models: String {
    let isLatin = code == "osd" || Languages.script(of: code) == Languages.latin
    return !isLatin && access("\(folder)/eng.traineddata", R_OK) == 0 ? code + "+eng" : code
  }
}

/// The languages that are installed.
struct Languages {
  static let latin: String = "Latin"

  /// Tesseract's names for scripts, and their languages, the most widely written first. Others count as Latin.
  private static let codes: [String: [String]] = [
    latin: ["eng", "spa", "fra", "deu", "por", "ita", "nld", "pol", "tur", "vie"],
    "Cyrillic": ["rus", "ukr", "bul", "srp", "bel", "mkd", "kaz", "kir", "mon", "tgk", "tat"],
    "Arabic": ["ara", "fas", "urd", "pus", "uig", "snd"], "Devanagari": ["hin", "mar", "nep", "san"],
    "Han": ["chi_sim", "chi_tra", "jpn"], "Japanese": ["jpn"], "Hiragana": ["jpn"], "Katakana": ["jpn"],
    "Korean": ["kor"], "Hangul": ["kor"], "Greek": ["ell", "grc"], "Hebrew": ["heb", "yid"], "Thai": ["tha"],
    "Bengali": ["ben", "asm"], "Tamil": ["tam"], "Telugu": ["tel"], "Kannada": ["kan"], "Malayalam": ["mal"],
    "Gujarati": ["guj"], "Gurmukhi": ["pan"], "Armenian": ["hye"], "Georgian": ["kat"], "Ethiopic": ["amh", "tir"],
    "Khmer": ["khm"], "Lao": ["lao"], "Myanmar": ["mya"], "Sinhala": ["sin"], "Tibetan": ["bod"],
  ]
  private static let systemFolders: [String] = [
    "/usr/share/tesseract-ocr/5/tessdata", "/usr/share/tessdata", "/usr/share/tesseract/tessdata",
    "/usr/local/share/tessdata",
  ]
  /// Each costs a third of a second to try.
  private static let mostTried: Int = 24

  private var installed: [Language] = []

  init(folder chosen: String) {
    let folders = chosen.isEmpty ? Self.systemFolders + [bundledFolder("tessdata")].compactMap(\.self) : [chosen]
    for folder in folders {
      guard let entries = opendir(folder) else { continue }
      defer { closedir(entries) }
      while let entry = readdir(entries) {
        let name = withUnsafeBytes(of: entry.pointee.d_name) { String(decoding: $0.prefix { $0 != 0 }, as: UTF8.self) }
        let parts = name.split(separator: ".").map(String.init)
        if parts.count == 2, parts[1] == "traineddata", self[parts[0]] == nil {
          installed.append(Language(code: parts[0], folder: folder))
        }
      }
    }
  }

  subscript(code: String) -> Language? { installed.first { $0.code == code } }

  /// Those of a script, the likeliest first, and then the others: Tesseract knows only some scripts by sight.
  func candidates(for script: String) -> [Language] {
    let known = Self.codes[script] ?? []
    func rank(_ language: Language) -> (Int, String) {
      (known.firstIndex(of: language.code) ?? (Self.script(of: language.code) == script ? 100 : 101), language.code)
    }
    return Array(
      installed.filter { !["osd", "equ"].contains($0.code) }.sorted { rank($0) < rank($1) }.prefix(Self.mostTried))
  }

  /// Debian's packages for the likeliest languages of a script that are not installed.
  func missingPackages(for script: String) -> String {
    (Self.codes[script] ?? []).filter { self[$0] == nil }.prefix(4).map {
      "tesseract-ocr-" + $0.replacing("_", with: "-")
    }
    .joined(separator: " ")
  }

  static func script(of code: String) -> String { codes.filter { $0.value.contains(code) }.keys.min() ?? latin }
}
