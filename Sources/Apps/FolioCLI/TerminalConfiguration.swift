import FolioCore
import FolioKit

extension Folio.Configuration {
  /// Sends the engine's questions and progress to the terminal.
  init(environment: [String: String], asking questions: Questions) {
    self.init(environment: environment)
    let console = questions.console
    if console.streams.isInteractive { askPassphrase = { questions.blockingLine("Passphrase: ", hidden: true) } }
    chooseKeyProtection = questions.keyProtection
    let allowsDownloads = Locked(false)
    models.consent = { request in
      if questions.assumesYes || (request.kind == .download && allowsDownloads.withLock { $0 }) {
        console.note(Text(request.message))
      } else if request.kind != .download {
        try await questions.confirm(request.message)
      } else if try await questions.confirmDownload(request.message) {
        allowsDownloads.withLock { $0 = true }
      }
      return true
    }
    models.progress = { progress in
      console.progress(
        "\(progress.stage.rawValue.capitalized) \(progress.model)", fraction: progress.fraction,
        detail: "\(progress.completedBytes.asFileSize) of \(progress.totalBytes.asFileSize)")
    }
    models.notice = { console.note(Text($0)) }
  }
}
