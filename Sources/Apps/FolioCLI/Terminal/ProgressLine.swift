/// Such as `Indexing manual.pdf ━━━━━───── 50% 12 s left`.
struct ProgressLine {
  private static let barWidth: Int = 20

  let label: Text
  let fraction: Double?
  let detail: Text

  /// With no width, the plain form for a log.
  func text(width: Int?) -> Text {
    var tail = Text("")
    if let fraction, fraction.isFinite {
      let done = min(max(fraction, 0), 1)
      let filled = Int(done * Double(Self.barWidth))
      if let width, width >= 70 {
        tail += " \(String(repeating: "━", count: filled), .accent)"
        tail += Text(String(repeating: "─", count: Self.barWidth - filled), .dim)
      }
      tail += " \(Int(done * 100))%"
    }
    if !detail.isEmpty { tail += " " + detail.oneLine }
    guard let width else { return label.oneLine + tail }
    return (label.oneLine.truncated(to: max(width - 1 - tail.columns, 16)) + tail).truncated(to: width - 1)
  }
}
