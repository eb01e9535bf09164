import FolioCore
import FolioValues
import Foundation

#if canImport(FoundationNetworking)
  import FoundationNetworking
#endif

/// One request and its reply on URLSession. It follows no redirect, and keeps no cookie, cache or credential.
final class Exchange: NSObject, URLSessionDataDelegate, Sendable {
  private struct State {
    var head: HTTPHead?
    var refusalBody: Data = Data()
    var failure: (any Error)?
    var continuation: CheckedContinuation<Void, any Error>?
  }

  static let longestRefusal: Int = 16_384

  private let request: HTTPRequest
  private let receiver: any BodyReceiver
  private let state: Locked<State> = Locked(State())

  init(_ request: HTTPRequest, receiver: any BodyReceiver) {
    self.request = request
    self.receiver = receiver
  }

  /// Gives a successful reply to the receiver, and throws `HTTPRefusal` for any other.
  func run() async throws {
    try Task.checkCancellation()
    let configuration = URLSessionConfiguration.ephemeral
    configuration.urlCache = nil
    configuration.httpCookieStorage = nil
    configuration.urlCredentialStorage = nil
    configuration.timeoutIntervalForRequest = request.timeout
    let session = URLSession(configuration: configuration, delegate: self, delegateQueue: nil)
    defer { session.finishTasksAndInvalidate() }
    let task =
      request.bodyFile.map { session.uploadTask(with: urlRequest, fromFile: $0) } ?? session.dataTask(with: urlRequest)
    try await withTaskCancellationHandler {
      try await withCheckedThrowingContinuation { (continuation: CheckedContinuation<Void, any Error>) in
        let earlyFailure = state.withLock { state in
          if state.failure == nil { state.continuation = continuation }
          return state.failure
        }
        if let earlyFailure { continuation.resume(throwing: earlyFailure) } else { task.resume() }
      }
    } onCancel: {
      abandon(task, because: CancellationError())
    }
  }

  private var urlRequest: URLRequest {
    var made = URLRequest(url: request.url, timeoutInterval: request.timeout)
    made.httpMethod = request.method
    made.httpBody = request.body
    made.setValue("Folio", forHTTPHeaderField: "User-Agent")
    for (name, value) in request.headers.merging(request.credentials, uniquingKeysWith: { $1 }) {
      made.setValue(value, forHTTPHeaderField: name)
    }
    return made
  }

  private func abandon(_ task: URLSessionTask, because error: any Error) {
    state.withLock { $0.failure = $0.failure ?? error }
    task.cancel()
  }

  private static func head(of response: URLResponse) -> HTTPHead {
    let response = response as? HTTPURLResponse
    let fields = (response?.allHeaderFields ?? [:]).map { ("\($0.key.base)", "\($0.value)") }
    return HTTPHead(status: response?.statusCode ?? 0, headers: Dictionary(fields) { first, _ in first })
  }

  func urlSession(
    _ session: URLSession, task: URLSessionTask, willPerformHTTPRedirection response: HTTPURLResponse,
    newRequest request: URLRequest, completionHandler: @escaping @Sendable (URLRequest?) -> Void
  ) {
    state.withLock { $0.head = Self.head(of: response) }
    completionHandler(nil)
  }

  func urlSession(
    _ session: URLSession, dataTask: URLSessionDataTask, didReceive response: URLResponse,
    completionHandler: @escaping @Sendable (URLSession.ResponseDisposition) -> Void
  ) {
    let head = Self.head(of: response)
    state.withLock { $0.head = head }
    completionHandler(.allow)
    do {
      if head.isSuccess { try receiver.begin(head) }
    } catch {
      abandon(dataTask, because: error)
    }
  }

  func urlSession(_ session: URLSession, dataTask: URLSessionDataTask, didReceive data: Data) {
    let isWanted = state.withLock { state in
      if state.head?.isSuccess == true { return state.failure == nil }
      state.refusalBody.append(data.prefix(Self.longestRefusal - state.refusalBody.count))
      return false
    }
    do {
      if isWanted { try receiver.receive(data) }
    } catch {
      abandon(dataTask, because: error)
    }
  }

  /// On Linux, a 401 that asks for a password ends here, and the task would never complete.
  func urlSession(
    _ session: URLSession, task: URLSessionTask, didReceive challenge: URLAuthenticationChallenge,
    completionHandler: @escaping @Sendable (URLSession.AuthChallengeDisposition, URLCredential?) -> Void
  ) {
    guard state.withLock({ $0.head?.status }) == 401 else { return completionHandler(.performDefaultHandling, nil) }
    complete(with: nil)
    completionHandler(.cancelAuthenticationChallenge, nil)
  }

  func urlSession(_ session: URLSession, task: URLSessionTask, didCompleteWithError error: (any Error)?) {
    complete(with: error)
  }

  private func complete(with error: (any Error)?) {
    let last = state.withLock { state in
      defer { state.continuation = nil }
      return state
    }
    if let failure = last.failure {
      last.continuation?.resume(throwing: failure)
    } else if let head = last.head, !head.isSuccess {
      let body = request.redacting(String(decoding: last.refusalBody, as: UTF8.self))
      last.continuation?.resume(throwing: HTTPRefusal(head: head, body: body))
    } else if let error {
      last.continuation?.resume(throwing: FolioError.network(error, url: request.url, afterHead: last.head != nil))
    } else {
      last.continuation?.resume()
    }
  }
}
