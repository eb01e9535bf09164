import Foundation

package struct HTTPRequest: Sendable {
  package var url: URL
  package var method: String = "GET"
  package var headers: [String: String] = [:]
  /// Headers that hold a key. They go to the first host only, and never appear in an error.
  package var credentials: [String: String] = [:]
  package var body: Data?
  /// A body too large for memory.
  package var bodyFile: URL?
  /// The longest silence, in seconds, before the request fails.
  package var timeout: TimeInterval = 30

  package init(_ url: URL) { self.url = url }

  /// The request that a redirect asks for, or nil if it must not be followed.
  func redirected(to location: String) -> HTTPRequest? {
    guard let target = URL(string: location, relativeTo: url)?.absoluteURL,
      target.scheme == "https" || target.scheme == url.scheme
    else { return nil }
    var next = self
    next.url = target
    if (target.scheme, target.host, target.port) == (url.scheme, url.host, url.port) { return next }
    // A body holds the person's text, and they agreed to send it to one server only.
    guard body == nil, bodyFile == nil else { return nil }
    next.credentials = [:]
    return next
  }

  /// Servers quote a rejected key in their reply.
  package func redacting(_ text: String) -> String {
    credentials.values.compactMap { $0.split(separator: " ").last }
      .reduce(text) { $0.replacingOccurrences(of: $1, with: "[key]") }
  }
}
