import FolioCore
import FolioKit
import Foundation
import TestSupport

@testable import FolioCLI

/// Runs command lines in this process, with a data folder of their own.
struct Shell {
  struct Outcome {
    let status: Int32
    let output: String
    let error: String

    /// Standard output, which must be one JSON object.
    func json() throws -> [String: Any] {
      try JSONSerialization.jsonObject(with: Data(output.utf8)) as? [String: Any] ?? [:]
    }

    /// One field of each object in a list.
    func each<Value>(_ list: String, _ field: String) throws -> [Value] {
      (try json()[list] as? [[String: Any]] ?? []).compactMap { $0[field] as? Value }
    }

    var errorCode: String? { ((try? json())?["error"] as? [String: String])?["code"] }
  }

  let scratch: ScratchFolder
  var environment: [String: String]
  var root: Command = .root
  /// Set it to run as on a terminal of that width.
  var columns: Int?

  init() throws {
    scratch = try ScratchFolder()
    environment = ["FOLIO_HOME": scratch["home"].path, "FOLIO_KEY_STORE": "file"]
  }

  /// `input` is the lines of standard input.
  @discardableResult
  func run(_ words: String..., input: [String] = []) async -> Outcome { await run(words, input: input) }

  func run(_ words: [String], input: [String] = []) async -> Outcome {
    let (output, error, lines) = (Locked(""), Locked(""), Locked(input[...]))
    func stream(_ text: Locked<String>) -> Streams.Output {
      Streams.Output(columns: { [columns] in columns }, write: { more in text.withLock { $0 += more } })
    }
    let streams = Streams(
      output: stream(output), error: stream(error), isInteractive: columns != nil,
      readLine: { _ in lines.withLock { $0.popFirst() } })
    let status = await Program(environment: environment, streams: streams, root: root).run(words)
    return Outcome(status: status, output: output.withLock { $0 }, error: error.withLock { $0 })
  }
}
