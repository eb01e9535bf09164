import FolioCore
import FolioKit
import Foundation

extension Parameter<String?> {
  static let batch: Self = .option(
    "batch", "FILE",
    #"Read questions from a file with one {"id", "question", "document"} a line. - reads standard input."#)
}

/// Runs a file of questions with the models loaded once. A line that fails gets an error, and the rest go on.
struct Batch {
  private struct Request: Decodable {
    let id: JSONValue?
    let question: String
    let document: String?
  }

  /// A 64-bit id would lose digits as a `JSONValue`.
  private struct Numbered: Decodable {
    let id: Int
  }

  let context: Context
  let library: Library
  let scope: Scope

  func run(_ path: String, reply: (String, Scope) async throws -> JSONObject) async throws {
    guard let data = try await path == "-" ? Data(context.text(path).utf8) : AtomicFile.read(context.file(at: path))
    else {
      throw FolioError(.notFound, "There is no file \(path).", next: "Check the path.")
    }
    let documents = try await library.documents()
    let lines = data.trimmingPrefix([0xEF, 0xBB, 0xBF]).split(separator: 0x0A, omittingEmptySubsequences: false)
    for (number, line) in lines.enumerated() where line.contains(where: { $0 > 0x20 }) {
      let request = try? JSONDecoder().decode(Request.self, from: Data(line))
      var object: JSONObject
      do {
        guard let request else {
          throw FolioError(
            .usage, "Line \(number + 1) of \(path) is not a question.",
            next: #"Write it as {"id": 1, "question": "…"}."#)
        }
        var scope = scope
        if let document = try request.document.map(documents.one(matching:)) {
          try document.checkAskable()
          scope.documents = [document.id]
        }
        context.console.print("\(request.question, .bold)")
        object = try await reply(request.question, scope)
        context.console.print()
      } catch let error as FolioError where [.usage, .notFound, .ambiguous].contains(error.code) {
        context.console.note(Text(error.message))
        context.markFailed()
        object = ["error": error.json]
      }
      try Task.checkCancellation()
      let number = try? JSONDecoder().decode(Numbered.self, from: Data(line)).id
      try context.console.json(object.merging(number == nil ? ["id": request?.id] : ["id": number]))
    }
  }
}
