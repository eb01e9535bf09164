/// The page of a document that a file draws on. The assistant sees the file only while that page is in scope.
package struct DocumentSource: Sendable, Hashable {
  /// The library's id.
  package let library: String
  /// The document's id.
  package let document: String
  /// The physical page.
  package let page: Int
  /// The document's file name, for the person who reads the file.
  package let name: String

  package init(library: String, document: String, page: Int, name: String) {
    self.library = library
    self.document = document
    self.page = page
    self.name = name
  }

  /// A line that was damaged in an editor names no library, so it is in no scope.
  init(line: String) {
    let fields = line.split(separator: " ", maxSplits: 3)
    func field(_ name: String) -> String? {
      fields.first { $0.hasPrefix(name + "=") }.map { String($0.dropFirst(name.count + 1)) }
    }
    guard let library = field("library"), let document = field("document"),
      let page = field("page").flatMap({ Int($0) })
    else {
      self.init(library: "", document: "", page: 0, name: line)
      return
    }
    self.init(library: library, document: document, page: page, name: field("name") ?? "")
  }

  var line: String { library.isEmpty ? name : "library=\(library) document=\(document) page=\(page) name=\(name)" }
}

extension MarkdownText {
  var sources: [DocumentSource] { list("sources").map(DocumentSource.init(line:)) }

  mutating func add(_ more: [DocumentSource]) {
    var all = sources
    let before = all.count
    for source in more where !all.contains(source) { all.append(source) }
    if all.count > before { setList("sources", to: all.map(\.line)) }
  }
}
