import FolioValues

/// One step of the assistant's work. Later releases may add properties; in each event one of them is set.
package struct AssistantEvent: Sendable {
  /// The next piece of the model's own words. It holds no markup, and no claim to have done something.
  package internal(set) var text: String?
  /// A tool has started or ended. A later event with the same id replaces an earlier one.
  package internal(set) var activity: ToolActivity?
  /// The whole reply. It is the last event.
  package internal(set) var reply: AssistantReply?
}

/// What a tool is doing or did, in the tool's own words.
public struct ToolActivity: Sendable, Hashable, Identifiable {
  /// How far a tool has come. Later releases may add states.
  public struct Status: Sendable, Hashable {
    /// The name that `--json` prints.
    public let rawValue: String

    /// It is at work.
    public static let running: Self = Self(rawValue: "running")
    /// It succeeded.
    public static let done: Self = Self(rawValue: "done")
    /// It failed, and changed nothing.
    public static let failed: Self = Self(rawValue: "failed")
    /// The person did not agree, and nothing changed.
    public static let declined: Self = Self(rawValue: "declined")
  }

  /// The same from start to end.
  public let id: String
  /// Such as `create_task`.
  public let tool: String
  /// How far it has come.
  public internal(set) var status: Status = .running
  /// What it is doing, what it did, or why it could not.
  public internal(set) var summary: String
  /// What it found, as Markdown.
  public internal(set) var detail: String?
  /// What it changed.
  public internal(set) var change: WorkspaceChange?
  /// The pages that it cites.
  public internal(set) var quotations: [Quotation] = []
  /// Why it failed or was declined.
  public internal(set) var error: FolioError?

  var text: String { [summary, detail, change?.warning].compactMap { $0 }.joined(separator: "\n") }
}

/// All that the assistant did and said for one request.
package struct AssistantReply: Sendable, Hashable {
  /// Each tool that ran, in order.
  package internal(set) var activities: [ToolActivity] = []
  /// The model's own words. Unlike a tool's, they are not checked against anything.
  package internal(set) var modelText: String = ""
  /// True when the model stopped at its length limit.
  package internal(set) var isCutOff: Bool = false
  /// The files that were put before the model because they bear on the request.
  package internal(set) var recalled: [WorkspaceFile] = []

  /// The tools' results and then the model's words, as Markdown.
  package var text: String { (activities.map(\.text) + [modelText]).filter { !$0.isEmpty }.joined(separator: "\n\n") }
  /// What changed on disk.
  package var changes: [WorkspaceChange] { activities.compactMap(\.change) }
  /// Why the request was left undone, unless a later step made up for it.
  package var error: FolioError? {
    let unmended = activities.indices.first { index in
      let activity = activities[index]
      let isMended = activities[index...].contains {
        $0.status == .done && ($0.tool == activity.tool || activity.error?.code == .badCall)
      }
      return activity.status == .declined || activity.status == .failed && !isMended
    }
    return unmended.flatMap { activities[$0].error }
  }
}

/// A change that the assistant makes only if the person agrees.
package struct AssistantConsent: Sendable, Hashable {
  /// Why consent is needed. Later releases may add kinds.
  package struct Kind: Sendable, Hashable {
    /// The kind's stable name.
    package let rawValue: String

    /// It replaces what a file says.
    package static let overwrite: Self = Self(rawValue: "overwrite")
    /// It moves a file to the trash.
    package static let delete: Self = Self(rawValue: "delete")
    /// The person did not clearly ask for this kind of change. Never agree to it in advance.
    package static let unrequested: Self = Self(rawValue: "unrequested")
    /// Folio drew it up from a document, and the person has yet to see it. Never agree to it in advance.
    package static let proposal: Self = Self(rawValue: "proposal")

    package var mayBeAgreedInAdvance: Bool { self != .unrequested && self != .proposal }
  }

  /// Why consent is needed.
  package let kind: Kind
  /// The file.
  package let path: String
  /// What will happen, in whole sentences.
  package let message: String

  init(_ kind: Kind, _ path: some CustomStringConvertible, _ message: String) {
    self.kind = kind
    self.path = path.description
    self.message = message
  }
}
