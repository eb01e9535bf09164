import FolioInference

/// What a request is for. Several aims may share a tool, each with arguments that a small model finds easy.
enum Aim: String, CaseIterable, Sendable {
  case remember, task, remind, schedule, complete, note, compose, append, replace, strike, keep, delete
  case read, list, find, lookUp, reply

  /// The parts of the request that a model picks out: in the examples, the first is in [] and the second in {}.
  var slots: [String] {
    switch self {
    case .remember: ["fact"]
    case .task, .remind: ["task"]
    case .note: ["text", "title"]
    case .compose: ["title"]
    case .append: ["text", "note"]
    case .replace: ["old", "new"]
    case .strike: ["old"]
    case .find, .lookUp: ["query"]
    case .schedule, .complete, .keep, .delete, .read, .list, .reply: []
    }
  }

  /// What the model chooses by when the examples leave doubt.
  var label: String {
    switch self {
    case .remember: "remember a fact"
    case .task: "add a task"
    case .remind: "set a reminder"
    case .schedule: "make reminders from a document"
    case .complete: "mark a task done"
    case .note: "save a new note"
    case .compose: "draft a new note"
    case .append: "add to a note"
    case .replace: "change words in a note"
    case .strike: "remove words from a note"
    case .keep: "keep the last result"
    case .delete: "delete a file"
    case .read: "read a note"
    case .list: "list files"
    case .find: "search the notes"
    case .lookUp: "search the documents"
    case .reply: "just answer"
    }
  }

  /// The tools that write on such a request's behalf.
  var writingTools: [String] {
    let tools: [any Tool] =
      switch self {
      case .remember: [CreateMemory()]
      case .task, .remind: [CreateTask(), SetReminder()]
      case .schedule: [ProposeReminders()]
      case .complete: [CompleteTask()]
      case .note, .compose, .append, .keep: [CreateFile(), EditFile()]
      case .replace, .strike: [EditFile()]
      case .delete: [DeleteFile()]
      case .read, .list, .find, .lookUp, .reply: []
      }
    return tools.map(\.name)
  }
}
