import FolioKit
import Foundation
import Observation

/// Questions to a library's documents. Each stands alone unless it is sent as a follow-up.
@MainActor @Observable
public final class DocumentConversation {
  /// Oldest first.
  public private(set) var exchanges: [Exchange] = []
  /// What is being typed.
  public var draft: String = ""
  /// Whether the next question follows up the last answer.
  public var isFollowingUp: Bool = false
  /// What an empty conversation offers.
  public let starters: Starters

  private let shelf: Shelf
  @ObservationIgnored private var task: Task<Void, Never>?

  init(_ shelf: Shelf) {
    self.shelf = shelf
    starters = Starters(shelf)
  }

  /// Whether an answer is on its way.
  public var isAnswering: Bool { exchanges.last?.state == .writing }

  /// Whether the draft can be sent.
  public var canSend: Bool { !isAnswering && !draft.trimmed.isEmpty && !shelf.asked.isEmpty }

  /// Whether there is an answer to follow up.
  public var canFollowUp: Bool { lastAnswer != nil }

  /// Questions that the last answer's pages can answer too.
  public var followUps: [String] { lastAnswer?.followUps ?? [] }

  /// Sends the draft.
  public func send() {
    guard canSend else { return }
    let question = draft.trimmed
    draft = ""
    ask(question, following: isFollowingUp ? lastAnswer : nil)
  }

  /// Asks a starter question or a suggested follow-up, or a failed question again.
  public func ask(_ question: String) { ask(question, following: nil) }

  /// Summarises a document up to its reading position, or one section of it.
  public func summarize(_ document: Document, section: String? = nil) {
    shelf.ask(document)
    run(localized("Summarise \(section ?? document.title)"), isKept: false) { [library = shelf.library] quotesOnly in
      library.summarize(document, section: section, quotesOnly: quotesOnly)
    }
  }

  /// Shows an earlier answer, which can then be followed up.
  public func reopen(_ entry: HistoryEntry) {
    stop()
    exchanges.append(Exchange(entry))
    shelf.services.navigation.talk(in: .documents)
  }

  /// Stops the answer, keeping what has come.
  public func stop() {
    task?.cancel()
    if isAnswering { exchanges[exchanges.count - 1].state = .stopped }
  }

  /// Empties the screen. The history keeps the answers.
  public func clear() {
    stop()
    (exchanges, isFollowingUp) = ([], false)
  }

  /// Rates an answer. The same rating again takes it back.
  public func rate(_ exchange: Exchange, helpful: Bool) async {
    guard let answer = exchange.answer else { return }
    let rating = exchange.wasHelpful == helpful ? nil : helpful
    await shelf.services.dialogs.attempt {
      try await shelf.library.rate(answer: answer.id, helpful: rating)
      update(exchange.id) { $0.wasHelpful = rating }
    }
  }

  func finish() async { await task?.value }

  /// The history knows every page that an answer drew on, so what it does not vouch for goes.
  func dropWhatIsOutOfScope() async {
    let shown = exchanges
    clear()
    await shelf.services.dialogs.attempt {
      let allowed = Set(try await shelf.library.history().map(\.id))
      exchanges.insert(contentsOf: shown.filter { $0.state == .done && allowed.contains($0.answer?.id ?? "") }, at: 0)
    }
  }

  private var lastAnswer: Answer? { exchanges.last?.state == .done ? exchanges.last?.answer : nil }

  private func ask(_ question: String, following: Answer?) {
    run(question, isKept: true) { [library = shelf.library, scope = shelf.subject.scope] quotesOnly in
      library.ask(question, in: scope, options: AskOptions(quotesOnly: quotesOnly, following: following))
    }
  }

  private func run(_ question: String, isKept: Bool, _ start: @escaping (_ quotesOnly: Bool) -> AnswerStream) {
    stop()
    let (exchange, folio) = (Exchange(question: question), shelf.services.folio)
    exchanges.append(exchange)
    isFollowingUp = false
    task = Task {
      do {
        // With no model the quote is the answer: a question never starts a download.
        let quotesOnly = try folio.settings.file.value(.quotesOnly) || folio.models.active() == nil
        for try await event in start(quotesOnly) where !Task.isCancelled { update(exchange.id) { $0.take(event) } }
        let canRate = try isKept && folio.settings.file.value(.keepsHistory)
        update(exchange.id) { $0.canRate = canRate && $0.state == .done }
      } catch {
        if !Task.isCancelled { update(exchange.id) { $0.state = ReplyState(after: error) } }
      }
    }
  }

  private func update(_ id: Exchange.ID, _ change: (inout Exchange) -> Void) {
    if let index = exchanges.firstIndex(where: { $0.id == id }) { change(&exchanges[index]) }
  }
}
