import FolioCore
import Foundation

#if canImport(FoundationNetworking)
  import FoundationNetworking
#endif

extension FolioError.Code {
  /// Offline mode is on, and the work needs the network.
  public static let offline: Self = Self(rawValue: "offline")
  /// No connection could be made to a server.
  public static let unreachable: Self = Self(rawValue: "unreachable")
  /// A connection broke before the reply was whole.
  public static let connectionLost: Self = Self(rawValue: "connection-lost")
  /// A server refused the key or token.
  public static let unauthorized: Self = Self(rawValue: "unauthorized")
  /// A server asks for fewer requests.
  public static let rateLimited: Self = Self(rawValue: "rate-limited")
  /// A server is overloaded or failed.
  public static let serverError: Self = Self(rawValue: "server-error")
}

extension FolioError {
  /// Names the host only: a whole address can hold a signed token.
  static func network(_ error: any Error, url: URL, afterHead: Bool) -> FolioError {
    let host = url.hostAndPort
    let code = URLError.Code(rawValue: (error as NSError).code)
    if code == .timedOut {
      return FolioError(.timedOut, "\(host) did not answer in time.", next: "Check the connection and try again.")
    }
    if afterHead || code == .networkConnectionLost || code == .badServerResponse {
      return FolioError(.connectionLost, "The connection to \(host) broke.", next: "Try again.")
    }
    return FolioError(
      .unreachable, "Cannot reach \(host) (\(error.localizedDescription)).",
      next: "Check the network and the address, and that the server is running.")
  }
}

extension URL {
  package var isLoopback: Bool {
    host?.range(of: #"^(localhost|\[?::1\]?|127(\.\d+){3})$"#, options: [.regularExpression, .caseInsensitive]) != nil
  }

  package var hostAndPort: String { (host ?? "the server") + (port.map { ":\($0)" } ?? "") }
}
