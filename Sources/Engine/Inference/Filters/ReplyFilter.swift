/// What every engine's raw text goes through: no think blocks, no space around it, and an end at a stop string.
package struct ReplyFilter: Sendable {
  private let stopStrings: [String]
  private var thoughts: ThinkFilter?
  private var stops: MarkerScanner = MarkerScanner()
  /// White space that is shown only if more text follows.
  private var gap: String.UnicodeScalarView = String.UnicodeScalarView()
  private var hasBegun: Bool = false
  package private(set) var isStopped: Bool = false

  package init(for request: GenerationRequest, wrappers: [String] = []) {
    stopStrings = request.stopStrings
    // A tag inside a JSON string is content.
    thoughts = request.schema == nil ? ThinkFilter(wrappers: wrappers) : nil
  }

  package mutating func append(_ text: String) -> String { pass(thoughts?.append(text) ?? text) }

  package mutating func finish() -> String {
    let rest = pass(thoughts?.finish() ?? "")
    return isStopped ? rest : rest + trim(stops.finish())
  }

  private mutating func pass(_ text: String) -> String {
    guard !isStopped else { return "" }
    // White space before the reply is dropped first, so that it cannot match a stop string such as a blank line.
    if hasBegun {
      stops.append(text)
    } else {
      let rest = text.unicodeScalars.drop(while: \.properties.isWhitespace)
      hasBegun = !rest.isEmpty
      stops.append(String(rest))
    }
    let (kept, marker) = stops.next(among: stopStrings)
    isStopped = marker != nil
    return trim(kept)
  }

  private mutating func trim(_ text: String) -> String {
    var shown = String.UnicodeScalarView()
    for scalar in text.unicodeScalars {
      gap.append(scalar)
      guard !scalar.properties.isWhitespace else { continue }
      shown += gap
      gap.removeAll()
    }
    return String(shown)
  }
}
