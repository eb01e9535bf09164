/// How Folio talks to the person while it gets and runs models. The handlers may be called on any thread.
public struct ModelHandlers: Sendable {
  /// Decides whether a download, or the first use of a remote provider, may go ahead.
  public var consent: @Sendable (ConsentRequest) async throws -> Bool
  /// Follows a download.
  public var progress: @Sendable (DownloadProgress) -> Void
  /// Shows a sentence that needs no answer, such as a warning that a model is large for this device.
  public var notice: @Sendable (String) -> Void

  /// By default nothing is allowed and nothing is shown.
  public init(
    consent: @escaping @Sendable (ConsentRequest) async throws -> Bool = { _ in false },
    progress: @escaping @Sendable (DownloadProgress) -> Void = { _ in },
    notice: @escaping @Sendable (String) -> Void = { _ in }
  ) {
    self.consent = consent
    self.progress = progress
    self.notice = notice
  }

  package func require(_ request: ConsentRequest) async throws {
    guard try await consent(request) else {
      throw FolioError(.consentNeeded, request.message, next: "Try again, and agree to it.")
    }
  }
}
