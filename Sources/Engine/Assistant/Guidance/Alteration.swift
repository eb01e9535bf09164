/// A kind of change to what the person already has. Consent that was given in advance covers one only where the
/// request clearly asks for that kind.
enum Alteration: CaseIterable, Sendable {
  case deletion
  /// Words of a file are replaced or taken out.
  case rewrite
  case completion
  case rescheduling
  case position

  var actions: [Step.Action] {
    switch self {
    case .deletion: [.delete]
    case .rewrite: [.replace, .strike]
    case .completion: [.complete]
    case .rescheduling: [.reschedule]
    case .position: [.finished, .reading]
    }
  }

  /// What a request can mean if it asks for this, and what else it is often taken for. A small model tells these
  /// apart better than it says yes or no.
  var readings: (asking: [String], others: [String]) {
    switch self {
    case .deletion:
      (["wants something deleted, cancelled or forgotten"], ["wants something kept or saved", "asks a question"])
    case .rewrite:
      (
        ["corrects or changes a note", "wants an item taken off a list"],
        ["wants everything left as it is", "adds something new", "asks a question"]
      )
    case .completion:
      (
        ["says that something has been done", "wants a task marked as done"],
        ["says that it is not done yet", "asks a question"]
      )
    case .rescheduling:
      (["wants something moved to another time"], ["wants everything left as it is", "asks a question"])
    case .position:
      (
        ["reports having finished or reached a chapter or page"],
        ["asks what a chapter or page says", "will read it later"]
      )
    }
  }
}
