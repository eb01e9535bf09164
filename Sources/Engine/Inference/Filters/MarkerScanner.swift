/// Finds markers in text that arrives in pieces, holding back only what may be the start of one.
package struct MarkerScanner: Sendable {
  private var held: [UInt8] = []

  package init() {}

  package mutating func append(_ text: String) { held += text.utf8 }

  /// The text up to the first marker, and that marker. Without one, the text that is sure to hold none.
  package mutating func next(among markers: [String]) -> (text: String, marker: String?) {
    for start in held.indices {
      let rest = held[start...]
      // A marker that may yet be completed wins over any that starts later, wherever the pieces were cut.
      let found = markers.filter { !$0.isEmpty && rest.starts(with: $0.utf8) }.min { $0.utf8.count < $1.utf8.count }
      guard found != nil || markers.contains(where: { $0.utf8.starts(with: rest) }) else { continue }
      defer { held.removeFirst(start + (found?.utf8.count ?? 0)) }
      return (String(decoding: held[..<start], as: UTF8.self), found)
    }
    return (finish(), nil)
  }

  /// What was held back.
  package mutating func finish() -> String {
    defer { held = [] }
    return String(decoding: held, as: UTF8.self)
  }
}
