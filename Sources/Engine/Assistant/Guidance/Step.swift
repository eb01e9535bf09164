import FolioCore
import FolioInference

/// One thing that a request asks for.
struct Step: Sendable, Equatable {
  /// The raw values are what a model writes.
  enum Action: String, CaseIterable, Sendable {
    case remember = "remember_fact"
    case task = "create_task"
    case reschedule = "reschedule_reminder"
    case complete = "mark_task_done"
    case schedule = "import_service_schedule"
    case note = "create_note"
    case compose = "look_up_and_save_note"
    case append = "add_to_list"
    case replace = "replace_in_note"
    case strike = "remove_from_list"
    case keep = "save_previous_reply"
    case delete
    case read = "show_note"
    case listTasks = "list_tasks"
    case listNotes = "list_notes"
    case listMemories = "list_memories"
    case find = "search_notes"
    case lookUp = "search_documents"
    case finished = "finished_reading"
    case reading = "now_reading"
    case question = "other_question"
    case chat
  }

  enum Field: String, Sendable {
    case text, name, old, new, when, place
  }

  let action: Action
  private var values: [Field: String] = [:]

  /// `values` are in the order of the action's fields.
  init(_ action: Action, _ values: String...) { self.init(action, values) }

  private init(_ action: Action, _ values: [String]) {
    self.action = action
    for (field, value) in zip(action.fields, values) { self.values[field] = value.trimmed }
  }

  init?(_ json: JSONValue) {
    guard let action = json["action"].string.flatMap(Action.init) else { return nil }
    self.init(action, action.fields.map { json[$0.rawValue].string ?? "" })
  }

  /// Empty where the request does not say.
  subscript(field: Field) -> String {
    get { values[field] ?? "" }
    set { values[field] = newValue }
  }

  var json: JSONValue {
    .object([.init("action", .string(action.rawValue))] + action.fields.map { .init($0.rawValue, .string(self[$0])) })
  }
}

extension Step.Action {
  var fields: [Step.Field] {
    switch self {
    case .remember, .schedule, .find, .lookUp: [.text]
    case .task: [.text, .when]
    case .reschedule: [.name, .when]
    case .note, .compose, .append, .strike: [.text, .name]
    case .replace: [.old, .new, .name]
    case .complete, .keep, .delete, .read: [.name]
    case .listTasks: [.when]
    case .finished, .reading: [.place]
    case .listNotes, .listMemories, .question, .chat: []
    }
  }

  func schema(withValues value: JSONSchema) -> JSONSchema {
    .object([.init("action", .choice([rawValue]))] + fields.map { .init($0.rawValue, value) })
  }

  /// Actions that are asked for in nearly the same words.
  var lookalikes: [Self] {
    switch self {
    case .note: [.compose]
    case .strike: [.delete, .append]
    case .delete: [.strike]
    case .finished: [.reading]
    default: []
    }
  }

  /// For the model.
  var purpose: String {
    switch self {
    case .remember: "keep a lasting fact about the user"
    case .task: "a new to-do or reminder"
    case .reschedule: "give an existing task or reminder another time"
    case .complete: "a task has been done"
    case .schedule: "make reminders from the schedule in a document"
    case .note: "save the words that the user dictates"
    case .compose: "find out or write something, and save it as a note"
    case .append: "add an item to an existing note or list"
    case .replace: "change words in a note"
    case .strike: "take an item out of a note or list"
    case .keep: "save the previous reply"
    case .delete: "delete a whole note or task, or forget a fact"
    case .read: "show one note or list"
    case .listTasks: "what is to do, or due"
    case .listNotes: "all notes"
    case .listMemories: "all remembered facts"
    case .find: "find words in the user's notes"
    case .lookUp: "look something up in a book, manual or paper"
    case .finished: "the user has finished a chapter or page of a book"
    case .reading: "the user is at a chapter or page, and has not finished it"
    case .question: "any other question"
    case .chat: "anything else: remarks, thanks, or what the user does not want done"
    }
  }

  /// The tools that write on such a request's behalf.
  var writingTools: [String] {
    let tools: [any Tool] =
      switch self {
      case .remember: [CreateMemory()]
      case .task: [CreateTask(), SetReminder()]
      case .reschedule: [RescheduleTask()]
      case .schedule: [ProposeReminders()]
      case .complete: [CompleteTask()]
      case .note, .compose, .append, .keep: [CreateFile(), EditFile()]
      case .replace, .strike: [EditFile()]
      case .delete: [DeleteFile()]
      case .finished, .reading: [SetPosition()]
      case .read, .listTasks, .listNotes, .listMemories, .find, .lookUp, .question, .chat: []
      }
    return tools.map(\.name)
  }
}
