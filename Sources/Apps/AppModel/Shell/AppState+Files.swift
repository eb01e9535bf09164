import FolioKit
import Foundation

extension AppState {
  /// Adds files and folders to the open library, as from a drop or "Open in".
  public func add(_ urls: [URL]) async {
    let files = urls.filter(\.isFileURL).map(FileAccess.init(_:))
    await start()
    guard let session, !files.isEmpty else { return }
    guard let library = session.libraries.current else {
      dialogs.notice = localized("Open a library, then add the files again.")
      return
    }
    guard library.imports.add(files) else { return }
    session.navigation.show(.library)
    Task { await session.libraries.keys.offer() }
  }

  /// Adds what the file picker gave.
  public func add(picked result: Result<[URL], any Error>) async { await add(value(of: result) ?? []) }

  /// Adds the PDF that the camera made of some pages.
  public func add(scan result: Result<Data, any Error>) async {
    session?.navigation.isScanning = false
    await dialogs.attempt {
      let time = Date().formatted(Date.ISO8601FormatStyle(dateTimeSeparator: .space, timeZone: .current))
      let stamp = String(time.prefix(16)).replacing(":", with: ".")
      let name = localized("Scan \(stamp)") + ".pdf"
      await add([try await surroundings.stage(result.get(), named: name).deletingLastPathComponent()])
    }
  }

  /// Adds what waits in the inboxes.
  public func addWaitingFiles() async { await dialogs.attempt { await add(try surroundings.waitingFiles()) } }

  /// What a picker gave, or nil once its failure has been shown.
  public func url(picked result: Result<URL, any Error>) -> URL? { value(of: result) }

  private func value<Value>(of result: Result<Value, any Error>) -> Value? {
    if case .failure(let error) = result { report(error) }
    return try? result.get()
  }

  /// Shows a failure of the system's.
  public func report(_ error: any Error) { dialogs.show(Problem(error)) }
}
