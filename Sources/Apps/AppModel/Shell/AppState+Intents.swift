import FolioKit
import Foundation

/// What Siri and Shortcuts can do. They may run with no window, so a failure is thrown and nothing is asked.
extension AppState {
  /// The documents that can be asked, or those of them that have these words in their details.
  public func documents(matching words: String = "") async throws(Problem) -> [Document] {
    try await unattended { try await readable($0).documents(matching: words).filter(\.isAskable) }
  }

  /// The answer and its page, to be spoken. With no document, the question goes to the subject chosen in the app.
  public func answer(_ question: String, from id: Document.ID?) async throws(Problem) -> String {
    try await unattended { open in
      let scope = id.map { Scope(documents: [$0]) } ?? open.shelf.subject.scope
      // A language model needs the graphics processor, which an app in the background is refused.
      return try await readable(open).ask(question, in: scope, options: AskOptions(quotesOnly: true)).answer().spoken
    }
  }

  /// Adds a file to the open library, and says so once it can be asked.
  public func addFile(_ data: Data, named name: String) async throws(Problem) -> String {
    try await unattended { open in
      let file = try await surroundings.stage(data, named: name)
      defer { try? FileManager.default.removeItem(at: file.deletingLastPathComponent()) }
      try await open.library.add(file, options: AddOptions(isQuick: true))
      await open.shelf.refresh()
      open.imports.carryOn()
      return localized("Added \(file.lastPathComponent).")
    }
  }

  /// Adds a task, and says so. `when` is in words, such as "Friday at nine".
  public func addTask(_ title: String, when: String?) async throws(Problem) -> String {
    try await unattended { open in
      let workspace = open.shelf.services.folio.workspace
      let due = try when.flatMap { $0.trimmed.isEmpty ? nil : try workspace.due(from: $0) }
      let change = try await workspace.createTask(title, due: due)
      await session?.explorer.refresh()
      let said = due.map { localized("Added “\(title)”, due \(workspace.describe($0)).") }
      return [said ?? localized("Added “\(title)”."), change.warning].compactMap { $0 }.joined(separator: " ")
    }
  }

  private func readable(_ open: OpenLibrary) throws -> Library {
    guard lock.isLocked else { return open.library }
    throw FolioError(.unauthorized, localized("Folio is locked."), next: localized("Open it, and ask there."))
  }

  private func unattended<Value: Sendable>(_ work: @MainActor (OpenLibrary) async throws -> Value) async throws(Problem)
    -> Value
  {
    await start()
    if session?.libraries.current == nil { await session?.libraries.openActive() }
    guard let open = session?.libraries.current else {
      throw loading.problem ?? session?.libraries.loading.problem ?? Problem(CancellationError())
    }
    do {
      return try await Dialogs.$isUnattended.withValue(true) { try await work(open) }
    } catch {
      throw Problem(error)
    }
  }
}
