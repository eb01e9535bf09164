import Foundation

extension URL {
  package var isLoopback: Bool {
    host?.range(of: #"^(localhost|\[?::1\]?|127(\.\d+){3})$"#, options: [.regularExpression, .caseInsensitive]) != nil
  }

  package var hostAndPort: String { (host ?? "the server") + (port.map { ":\($0)" } ?? "") }
}
