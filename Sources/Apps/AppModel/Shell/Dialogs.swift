import FolioKit
import Foundation
import Observation

/// A question or message that waits for the person.
public struct Dialog: Sendable, Hashable, Identifiable {
  /// What the dialog takes from the person.
  public enum Kind: Sendable {
    case message, confirmation, deletion, text, secret
  }

  /// Tells two alike dialogs apart.
  public let id: UUID = UUID()
  /// What it takes.
  public let kind: Kind
  /// The question, or the cause of a failure.
  public let title: String
  /// The consequence, or the next step.
  public var message: String = ""
  /// The button that agrees.
  public var action: String = localized("OK")
  /// What a text field starts with.
  public var text: String = ""
}

/// Every alert of the app, one at a time. A model awaits the reply, so a deletion cannot skip its confirmation.
@MainActor @Observable
public final class Dialogs {
  /// Set for work that no one asked for, such as indexing at launch. Its questions are declined unseen.
  @TaskLocal static var isUnattended: Bool = false

  private var waiting: [(dialog: Dialog, reply: (String?) -> Void)] = []
  private var presenters: [UUID] = []
  /// A sentence that needs no reply.
  public var notice: String?
  /// True while the app is locked: a dialog may name a document, and waits.
  public internal(set) var isHeld: Bool = false

  /// The dialog to show now.
  public var current: Dialog? { isHeld ? nil : waiting.first?.dialog }

  /// An alert cannot appear under a sheet, so only the newest presenter is given it.
  public func current(for presenter: UUID) -> Dialog? { presenters.last == presenter ? current : nil }

  /// False on a Mac whose window is closed.
  public var hasWindow: Bool { !presenters.isEmpty }

  /// A window or sheet has appeared, or gone.
  public func setPresenter(_ id: UUID, isShown: Bool) {
    presenters.removeAll { $0 == id }
    if isShown { presenters.append(id) }
  }

  /// The person pressed the dialog's action.
  public func accept(_ dialog: Dialog, text: String = "") { end(dialog.id, with: text) }

  /// The person cancelled.
  public func decline(_ dialog: Dialog) { end(dialog.id, with: nil) }

  func confirm(_ title: String, _ message: String, action: String) async -> Bool {
    await ask(Dialog(kind: .confirmation, title: title, message: message, action: action)) != nil
  }

  func confirmDeletion(
    _ title: String, _ message: String = localized("This cannot be undone."), action: String = localized("Delete")
  ) async
    -> Bool
  {
    await ask(Dialog(kind: .deletion, title: title, message: message, action: action)) != nil
  }

  func text(_ title: String, _ message: String = "", startingWith text: String = "", action: String) async -> String? {
    await ask(Dialog(kind: .text, title: title, message: message, action: action, text: text))?.trimmed
  }

  func secret(_ title: String, _ message: String, action: String) async -> String? {
    await ask(Dialog(kind: .secret, title: title, message: message, action: action))
  }

  func show(_ problem: Problem) {
    guard !problem.wasChosen, !waiting.contains(where: { $0.dialog.title == problem.cause }) else { return }
    waiting.append((Dialog(kind: .message, title: problem.cause, message: problem.nextStep), { _ in }))
  }

  /// Runs `work`, and shows its failure. False if it failed.
  @discardableResult
  func attempt(_ work: () async throws -> Void) async -> Bool {
    do {
      try await work()
      return true
    } catch {
      show(Problem(error))
      return false
    }
  }

  private func ask(_ dialog: Dialog) async -> String? {
    guard !Self.isUnattended, !Task.isCancelled else { return nil }
    return await withTaskCancellationHandler {
      await withCheckedContinuation { continuation in waiting.append((dialog, { continuation.resume(returning: $0) })) }
    } onCancel: {
      Task { @MainActor in self.decline(dialog) }
    }
  }

  private func end(_ id: UUID, with reply: String?) {
    guard let index = waiting.firstIndex(where: { $0.dialog.id == id }) else { return }
    waiting.remove(at: index).reply(reply)
  }
}

extension String {
  var trimmed: String { trimmingCharacters(in: .whitespacesAndNewlines) }
}
