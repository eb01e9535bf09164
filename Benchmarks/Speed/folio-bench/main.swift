// Times the stages that the command line does not show alone, in the active library. Benchmarks/run calls this.

import FolioKit
import Foundation

let arguments: [String] = Array(CommandLine.arguments.dropFirst())
let folio: Folio = try Folio.open()
let figures: [String: [Double]]
switch (arguments.first, arguments.count) {
case ("encoder", 1):
  figures = try await Stages(folio).encoder()
case ("first-ranking", 2):
  let lines = try String(contentsOfFile: arguments[1], encoding: .utf8).split(whereSeparator: \.isNewline)
  figures = try await Stages(folio).firstRanking(of: lines.map(String.init))
case ("speed", 2):
  figures = try await Generating(folio).speed(of: arguments[1])
case ("techniques", 3...):
  figures = try await Generating(folio).techniques(text: arguments[1], questions: Array(arguments[2...]))
case ("fill-context", 3):
  figures = try await Generating(folio).fillContext(after: arguments[1], with: arguments[2])
case ("logits", 3):
  figures = try await Generating(folio).logits(system: arguments[1], user: arguments[2])
default:
  print("Usage: folio-bench encoder | first-ranking QUESTIONS | speed PROMPT | techniques TEXT QUESTION…")
  print("  | fill-context QUESTION TEXT | logits SYSTEM USER")
  exit(2)
}
print(String(decoding: try JSONEncoder().encode(figures), as: UTF8.self))
