import FolioCore
import FolioKit
import Foundation

/// All that a command prints. Results go to standard output; notes, progress and questions to standard error.
final class Console: Sendable {
  private struct State {
    var showsProgress: Bool = false
    var lastProgress: ContinuousClock.Instant?
    var isInMidLine: Bool = false
    var isAsking: Bool = false
    var printedJSON: Bool = false
    var outputFailure: (any Error)?
  }

  /// Longer lines are hard to read, however wide the window.
  private static let widestProse: Int = 100

  let streams: Streams
  /// With `--json`, `print`, `write`, `paragraph` and `table` do nothing; without it, `json` does nothing.
  let wantsJSON: Bool
  private let allowsColour: Bool
  private let canRedraw: Bool
  private let onOutputFailure: @Sendable () -> Void
  private let state: Locked<State> = Locked(State())

  init(
    streams: Streams, environment: [String: String], wantsJSON: Bool, onOutputFailure: @escaping @Sendable () -> Void
  ) {
    self.streams = streams
    self.wantsJSON = wantsJSON
    self.onOutputFailure = onOutputFailure
    canRedraw = environment["TERM"] != "dumb"
    allowsColour = canRedraw && environment["NO_COLOR", default: ""].isEmpty
  }

  var isTerminal: Bool { streams.output.columns() != nil }
  /// The width to wrap prose to. Piped text is not wrapped.
  var width: Int { streams.output.columns().map { min($0, Self.widestProse) } ?? .max }
  var printedJSON: Bool { state.withLock { $0.printedJSON } }
  var outputFailure: (any Error)? { state.withLock { $0.outputFailure } }

  func print(_ text: Text = "") { write(text + "\n") }

  /// Prints with no line end, for streaming.
  func write(_ text: Text) {
    if !wantsJSON { send(text.rendered(inColour: allowsColour && isTerminal)) }
  }

  func paragraph(_ text: Text, indent: Int = 0, hanging: Int? = nil) {
    print(text.wrapped(to: width, indent: indent, hanging: hanging))
  }

  func table(_ header: [String], _ rows: [[Text]]) {
    print(Table(header: header, rows: rows).text(width: streams.output.columns() ?? .max))
  }

  /// Prints names and values in two columns, leaving out those with no value.
  func facts(_ facts: [(String, String?)]) {
    let width = (facts.map(\.0.count).max() ?? 0) + 2
    for case (let name, let value?) in facts {
      paragraph(Text(name, .dim).padded(to: width) + Text(value).oneLine, hanging: width)
    }
  }

  /// Prints one line of JSON.
  func json(_ object: @autoclosure () throws -> JSONObject) throws {
    if wantsJSON { try message(object()) }
  }

  /// Like `json`, with or without `--json`.
  func message(_ object: JSONObject) throws {
    send(try object.line() + "\n")
    state.withLock { $0.printedJSON = true }
  }

  /// A line on standard error.
  func note(_ text: Text, hanging: Int = 0) {
    let wrapped = streams.error.columns().map { text.wrapped(to: min($0, Self.widestProse), hanging: hanging) } ?? text
    prompt(wrapped + "\n")
  }

  /// Like `note`, with no line end.
  func prompt(_ text: Text) {
    state.withLock { state in
      eraseProgress(&state)
      sendError(text)
    }
  }

  /// A line that the next output replaces. Call it as often as you like; a log gets one every ten seconds.
  func progress(_ label: Text, fraction: Double? = nil, detail: Text = "") {
    let columns = canRedraw ? streams.error.columns() : nil
    state.withLock { state in
      let now = ContinuousClock.now
      let waited = now - (state.lastProgress ?? now)
      if state.lastProgress == nil { state.lastProgress = now }
      let isDue = columns == nil ? waited >= .seconds(10) : !state.showsProgress || waited >= .milliseconds(100)
      guard isDue, !state.isInMidLine, !state.isAsking else { return }
      state.lastProgress = now
      let line = ProgressLine(label: label, fraction: fraction, detail: detail).text(width: columns)
      eraseProgress(&state)
      sendError(columns == nil ? line + "\n" : line)
      state.showsProgress = columns != nil
    }
  }

  /// Keeps the progress of work that goes on meanwhile from drawing over a question.
  func asking<Value>(_ body: () -> Value) -> Value {
    state.withLock { $0.isAsking = true }
    defer { state.withLock { $0.isAsking = false } }
    return body()
  }

  func endProgress() { state.withLock(eraseProgress) }

  private func send(_ string: String) {
    guard !string.isEmpty else { return }
    let failed = state.withLock { state in
      eraseProgress(&state)
      state.isInMidLine = !string.hasSuffix("\n")
      do {
        if state.outputFailure == nil { try streams.output.write(string) }
      } catch {
        state.outputFailure = error
      }
      return state.outputFailure != nil
    }
    if failed { onOutputFailure() }
  }

  // Where standard error is broken there is nowhere left to say so.
  private func sendError(_ text: Text) {
    try? streams.error.write(text.rendered(inColour: allowsColour && streams.error.columns() != nil))
  }

  private func eraseProgress(_ state: inout State) {
    if state.showsProgress { try? streams.error.write("\r\u{1B}[K") }
    state.showsProgress = false
  }
}
