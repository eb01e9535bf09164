import FolioValues
import Foundation

extension [Document] {
  /// The one document that a person means by an id, a file name, a title, or a part of one.
  package func one(matching text: String) throws -> Document {
    let wanted = text.loosely
    let tests: [(Document) -> Bool] = [
      { $0.id == text }, { $0.name == text }, { $0.origin == text }, { $0.name.loosely == wanted },
      { $0.title.loosely == wanted }, { $0.shortID == wanted }, { $0.stem.loosely == wanted },
      // A path, as the shell completes it.
      { text.contains("/") && $0.origin.hasSuffix("/" + text.drop { $0 == "." || $0 == "/" }) },
      // A few letters or digits could start an id by chance.
      {
        $0.name.loosely.contains(wanted) || $0.title.loosely.contains(wanted)
          || (wanted.count >= 4 && $0.id.hasPrefix(wanted))
      },
    ]
    let found = wanted.isEmpty ? [] : tests.lazy.map { filter($0) }.first { !$0.isEmpty } ?? []
    guard let first = found.first else {
      let guess = text.nearest(among: map(\.name) + map(\.stem)).map { "Did you mean “\($0)”? " } ?? ""
      throw FolioError(
        .notFound, "No document matches “\(text)”.", next: "\(guess)Choose from the documents that there are.",
        remedy: .listDocuments)
    }
    guard found.count == 1 else {
      let lines = found.prefix(20).map { document in
        let hasNamesake = found.count { $0.name == document.name } > 1
        return "\n  \(document.shortID)  \(hasNamesake ? document.origin : document.name)"
      }
      throw FolioError(
        .ambiguous, "“\(text)” matches \(found.count) documents:\(lines.joined())" + (found.count > 20 ? "\n  …" : ""),
        next: "Give more of the name, or the id.")
    }
    return first
  }

  /// Those whose name, title, author or tags hold every word of the text.
  package func all(matching text: String) -> [Document] {
    let words = text.loosely.split(whereSeparator: \.isWhitespace)
    guard !words.isEmpty else { return self }
    return filter { document in
      let about = ([document.name, document.title, document.author ?? ""] + document.tags.values).joined(separator: " ")
        .loosely
      return words.allSatisfy { about.contains($0) } || document.shortID == text || document.id == text
    }
  }
}

extension Document {
  fileprivate var stem: String { name.withoutExtension }
}

extension String {
  /// Without case or accents.
  var loosely: String { folding(options: [.caseInsensitive, .diacriticInsensitive], locale: nil) }

  var withoutExtension: String {
    guard let dot = lastIndex(of: "."), dot != startIndex, self[dot...].count <= 9, !self[dot...].contains(" ") else {
      return self
    }
    return String(self[..<dot])
  }
}
