import FolioValues
import Foundation

#if canImport(FoundationNetworking)
  import FoundationNetworking
#endif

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
