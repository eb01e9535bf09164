/// One of the workspace's top folders.
public struct WorkspaceFolder: Sendable, Hashable {
  /// The folder's name on disk.
  public let rawValue: String
  /// What one of its files is called.
  package let noun: String

  /// Notes.
  public static let notes: Self = Self(rawValue: "notes", noun: "note")
  /// Tasks. An open task with a due time is a reminder.
  public static let tasks: Self = Self(rawValue: "tasks", noun: "task")
  /// Facts that the assistant recalls in later sessions.
  public static let memory: Self = Self(rawValue: "memory", noun: "memory")
  /// Saved conversations. The assistant does not read them.
  public static let chats: Self = Self(rawValue: "chats", noun: "chat")
  /// Every folder.
  public static let all: [Self] = [notes, tasks, memory, chats]

  package static func named(_ name: some StringProtocol) -> Self? { all.first { $0.rawValue == name.lowercased() } }
}
