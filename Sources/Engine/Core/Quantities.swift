import Foundation

extension Int {
  /// Such as `1 page` or `1,204 pages`.
  package func counted(_ noun: String, plural: String? = nil) -> String {
    "\(grouped) \(self == 1 ? noun : plural ?? noun + "s")"
  }

  /// With commas between thousands, whatever the locale, as Folio's messages are English.
  package var grouped: String {
    let digits = Array(String(magnitude))
    let text = digits.indices.map { ($0 > 0 && (digits.count - $0).isMultiple(of: 3) ? "," : "") + String(digits[$0]) }
    return (self < 0 ? "-" : "") + text.joined()
  }

  /// A count of bytes, such as `3.4 MB`.
  package var asFileSize: String {
    var (amount, units) = (Double(self), ["bytes", "kB", "MB", "GB", "TB"][...])
    while amount >= 999.5, units.count > 1 { (amount, units) = (amount / 1000, units.dropFirst()) }
    return String(format: amount < 9.95 && self >= 1000 ? "%.1f " : "%.0f ", amount) + (units.first ?? "")
  }
}

extension Duration {
  /// Such as `40 s`, `3 min` or `1 h 20 min`.
  package var roughly: String {
    let seconds = Swift.max(components.seconds, 1)
    let minutes = seconds / 60 + (seconds % 60 >= 30 ? 1 : 0)
    return seconds < 90 ? "\(seconds) s" : minutes < 60 ? "\(minutes) min" : "\(minutes / 60) h \(minutes % 60) min"
  }
}
