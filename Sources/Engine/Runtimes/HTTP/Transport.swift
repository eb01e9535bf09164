import FolioCore
import FolioValues
import Foundation

/// The one place that opens a connection.
package struct Transport: Sendable {
  private static let mostRedirects: Int = 8

  package var retries: RetryPolicy
  /// Linux uses libcurl unless this is set, as tests do to run the code that Apple's systems use.
  package var forcesURLSession: Bool = false
  /// Asked before every connection, so that turning offline mode on also stops a job between its requests.
  private let isOffline: @Sendable () throws -> Bool

  package init(retries: RetryPolicy = RetryPolicy(), isOffline: @escaping @Sendable () throws -> Bool = { false }) {
    self.retries = retries
    self.isOffline = isOffline
  }

  /// Sends the request once, following redirects. A reply that is no success is thrown as `HTTPRefusal`.
  package func send(_ request: HTTPRequest, to receiver: any BodyReceiver) async throws {
    var request = request
    for _ in 0...Self.mostRedirects {
      try checkAllowed(request)
      Trace.note("network: \(request.method) \(request.url.hostAndPort)\(request.url.path)")
      do {
        return try await exchange(request, receiver)
      } catch let refusal as HTTPRefusal {
        guard let next = refusal.head.redirect.flatMap(request.redirected) else { throw refusal }
        request = next
      }
    }
    throw FolioError(.serverError, "\(request.url.hostAndPort) redirects without end.", next: "Check the address.")
  }

  /// The whole reply, with retries.
  package func fetch(_ request: HTTPRequest) async throws -> (head: HTTPHead, body: Data) {
    let receiver = WholeBody()
    try await sendWithRetries(request, to: receiver) { true }
    return receiver.reply.withLock { $0 }
  }

  /// The reply line by line. It is retried only until the first line, so no line comes twice.
  package func lines(_ request: HTTPRequest) -> AsyncThrowingStream<String, any Error> {
    AsyncThrowingStream { continuation in
      let task = Task {
        let receiver = BodyLines { continuation.yield($0) }
        do {
          try await sendWithRetries(request, to: receiver) { !receiver.hasDelivered.withLock { $0 } }
          receiver.finish()
          continuation.finish()
        } catch {
          continuation.finish(throwing: error)
        }
      }
      continuation.onTermination = { _ in task.cancel() }
    }
  }

  private func exchange(_ request: HTTPRequest, _ receiver: any BodyReceiver) async throws {
    #if os(Linux)
      guard forcesURLSession else {
        return try await offload { try CurlExchange(request, receiver: receiver).run(signal: $0) }
      }
    #endif
    try await Exchange(request, receiver: receiver).run()
  }

  private func sendWithRetries(
    _ request: HTTPRequest, to receiver: any BodyReceiver, while canRetry: () -> Bool
  ) async throws {
    for failures in 1... {
      do {
        return try await send(request, to: receiver)
      } catch  where canRetry() {
        try await retries.pause(after: error, failures: failures)
      }
    }
  }

  func checkAllowed(_ request: HTTPRequest) throws {
    if try isOffline() {
      throw FolioError(
        .offline, "Offline mode is on, so Folio will not contact \(request.url.hostAndPort).",
        next: "Turn it off.", remedy: .goOnline)
    }
    guard request.url.scheme == "http" || request.url.scheme == "https", request.url.host != nil else {
      throw FolioError(.usage, "A server's address must start with http:// or https://.", next: "Correct the address.")
    }
    guard request.credentials.values.allSatisfy({ $0.utf8.allSatisfy { (32..<127).contains($0) } }) else {
      throw FolioError(.usage, "The key holds a character that no key has.", next: "Copy the key again.")
    }
  }
}
