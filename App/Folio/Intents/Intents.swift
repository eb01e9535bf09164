import AppIntents
import AppModel

struct AskIntent: AppIntent {
  static let title: LocalizedStringResource = "Ask a Document"
  static var authenticationPolicy: IntentAuthenticationPolicy { .requiresAuthentication }

  @Parameter(title: "Question", requestValueDialog: "What is your question?") var question: String
  @Parameter(title: "Document") var document: DocumentEntity?

  @MainActor
  func perform() async throws -> some IntentResult & ReturnsValue<String> & ProvidesDialog {
    let answer = try await AppState.shared.answer(question, from: document?.id)
    return .result(value: answer, dialog: "\(answer)")
  }
}

struct AddFileIntent: AppIntent {
  static let title: LocalizedStringResource = "Add a File"
  static var authenticationPolicy: IntentAuthenticationPolicy { .requiresAuthentication }

  @Parameter(title: "File", supportedTypeIdentifiers: ["public.data"]) var file: IntentFile

  @MainActor
  func perform() async throws -> some IntentResult & ProvidesDialog {
    let outcome = try await AppState.shared.addFile(file.data, named: file.filename)
    return .result(dialog: "\(outcome)")
  }
}

struct AddTaskIntent: AppIntent {
  static let title: LocalizedStringResource = "Add a Task"
  static var authenticationPolicy: IntentAuthenticationPolicy { .requiresAuthentication }

  @Parameter(title: "Task", requestValueDialog: "What is the task?") var task: String
  @Parameter(title: "When") var when: String?

  @MainActor
  func perform() async throws -> some IntentResult & ProvidesDialog {
    let outcome = try await AppState.shared.addTask(task, when: when)
    return .result(dialog: "\(outcome)")
  }
}

/// No phrase names a document, since the system would then keep every title.
struct Shortcuts: AppShortcutsProvider {
  static var appShortcuts: [AppShortcut] {
    AppShortcut(
      intent: AskIntent(), phrases: ["Ask \(.applicationName)", "Ask \(.applicationName) a question"],
      shortTitle: "Ask a Document", systemImageName: "text.bubble")
    AppShortcut(
      intent: AddFileIntent(), phrases: ["Add a file to \(.applicationName)"], shortTitle: "Add a File",
      systemImageName: "doc.badge.plus")
    AppShortcut(
      intent: AddTaskIntent(), phrases: ["Add a task in \(.applicationName)"], shortTitle: "Add a Task",
      systemImageName: "checklist")
  }
}

/// This is what Siri says of a failure.
extension Problem: @retroactive CustomLocalizedStringResourceConvertible {
  /// The cause and the next step.
  public var localizedStringResource: LocalizedStringResource { "\(cause) \(nextStep)" }
}
