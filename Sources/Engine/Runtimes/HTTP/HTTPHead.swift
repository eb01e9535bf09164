import Foundation

/// The status and headers of a reply.
package struct HTTPHead: Sendable {
  package let status: Int
  private let headers: [String: String]

  package init(status: Int, headers: [String: String]) {
    self.status = status
    self.headers = Dictionary(headers.map { ($0.lowercased(), $1) }) { first, _ in first }
  }

  package subscript(name: String) -> String? { headers[name.lowercased()] }

  package var isSuccess: Bool { (200..<300).contains(status) }

  var redirect: String? { [301, 302, 303, 307, 308].contains(status) ? self["location"] : nil }

  /// How long the server asks us to wait, in seconds.
  package var retryAfter: TimeInterval? {
    guard let value = self["retry-after"] else { return nil }
    if let seconds = TimeInterval(value) { return seconds.isFinite ? min(max(0, seconds), 86_400) : nil }
    let format = DateFormatter()
    format.locale = Locale(identifier: "en_US_POSIX")
    format.dateFormat = "EEE, dd MMM yyyy HH:mm:ss zzz"
    return format.date(from: value).map { min(max(0, $0.timeIntervalSinceNow), 86_400) }
  }
}

/// A reply that is not a success. The caller knows the service, and turns this into a `FolioError`.
package struct HTTPRefusal: Error, Sendable {
  package let head: HTTPHead
  /// The start of the body, with keys taken out.
  package let body: String

  package init(head: HTTPHead, body: String) {
    self.head = head
    self.body = body
  }
}
