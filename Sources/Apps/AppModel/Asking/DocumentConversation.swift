import FolioKit
import Foundation
import Observation

/// Questions to a library's documents. Each goes with the answer before it, and the engine tells a follow-up from a
/// fresh question.
@MainActor @Observable
public final class DocumentConversation {
  /// Oldest first.
  public private(set) var exchanges: [Exchange] = []
  /// What is being typed.
  public var draft: String = ""
  /// What an empty conversation offers.
  public let starters: Starters
  /// The microphone.
  public let dictation: Dictation

  private let shelf: Shelf
  @ObservationIgnored private var task: Task<Void, Never>?
  /// A summary waits for the app to come back.
  @ObservationIgnored private var isSuspended: Bool = false
  @ObservationIgnored private var usesLocalModel: Bool = false

  init(_ shelf: Shelf) {
    self.shelf = shelf
    starters = Starters(shelf)
    dictation = Dictation(shelf.services)
  }

  /// Whether an answer is on its way.
  public var isAnswering: Bool { exchanges.last?.state == .writing }

  /// Whether the draft can be sent.
  public var canSend: Bool { !isAnswering && !draft.trimmed.isEmpty && !shelf.asked.isEmpty }

  /// Questions that the last answer's pages can answer too.
  public var followUps: [String] { lastAnswer?.followUps ?? [] }

  /// Sends the draft.
  public func send() {
    guard canSend else { return }
    let question = takeDraft()
    begin(question, .question(question, shelf.subject.scope, following: lastAnswer))
  }

  /// Sends the draft as a claim, to see whether the documents support it.
  public func check() {
    guard canSend else { return }
    let claim = takeDraft()
    begin(claim, .check(claim: claim, shelf.subject.scope))
  }

  /// Asks a starter question or a suggested one, which stands alone.
  public func ask(_ question: String) { begin(question, .question(question, shelf.subject.scope, following: nil)) }

  /// Summarises a document up to its reading position, or one section of it.
  public func summarize(_ document: Document, section: String? = nil) {
    shelf.ask(document)
    begin(localized("Summarise \(section ?? document.title)"), .summary(document, pages: nil, section: section))
  }

  /// Asks again. The last exchange is replaced, and an earlier one stays where it is.
  public func retry(_ exchange: Exchange) {
    guard exchanges.contains(where: { $0.id == exchange.id }) else { return }
    stop()
    if exchanges.last?.id == exchange.id { exchanges.removeLast() }
    begin(exchange.question, exchange.request)
  }

  /// Turns the microphone on or off. What is heard follows what was typed.
  public func toggleDictation() {
    guard !dictation.isListening else { return dictation.stop() }
    dictation.start { [weak self, typed = draft.trimmed] in self?.draft = (typed + " " + $0).trimmed }
  }

  /// Shows an earlier answer, which can then be followed up.
  public func reopen(_ entry: HistoryEntry) {
    stop()
    exchanges.append(Exchange(entry, subject: shelf.subject))
    shelf.services.navigation.talk(in: .documents)
  }

  /// Stops the answer, keeping what has come.
  public func stop() {
    task?.cancel()
    isSuspended = false
    if isAnswering { exchanges[exchanges.count - 1].state = .stopped }
  }

  /// Empties the screen. The history keeps the answers.
  public func clear() {
    stop()
    dictation.stop()
    exchanges = []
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

  func catchUp(on document: Document, readThrough page: Int) {
    shelf.ask(document)
    begin(localized("Catch me up"), .summary(document, pages: document.pages(readThrough: page), section: nil))
  }

  func identify(_ name: String, in document: Document, readThrough page: Int) {
    shelf.ask(document)
    let question = localized("Who is \(name)?")
    let scope = Scope(documents: [document.id], pages: document.pages(readThrough: page))
    begin(question, .question(question, scope, following: nil))
  }

  /// iOS refuses the graphics processor to an app that is left. A summary that needs it waits, and keeps the parts
  /// that are done; whatever does not need it goes on.
  func leaveForeground() {
    dictation.stop()
    guard isAnswering, usesLocalModel else { return }
    guard case .summary = exchanges.last?.request else { return stop() }
    task?.cancel()
    isSuspended = true
  }

  func resume() {
    guard isSuspended, let exchange = exchanges.last else { return }
    isSuspended = false
    update(exchange.id) { $0.written = "" }
    run(exchange)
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

  /// A change of subject ends the thread.
  private var lastAnswer: Answer? {
    guard let last = exchanges.last, last.state == .done, last.subject == shelf.subject, last.request.isQuestion else {
      return nil
    }
    return last.answer
  }

  private func takeDraft() -> String {
    dictation.stop()
    defer { draft = "" }
    return draft.trimmed
  }

  private func begin(_ question: String, _ request: Exchange.Request) {
    stop()
    let exchange = Exchange(question: question, request: request, subject: shelf.subject)
    exchanges.append(exchange)
    run(exchange)
  }

  private func run(_ exchange: Exchange) {
    let (folio, library) = (shelf.services.folio, shelf.library)
    usesLocalModel = true
    task = Task {
      do {
        // With no model the quote is the answer: a question never starts a download.
        let model = try folio.settings.file.value(.quotesOnly) ? nil : folio.models.active()
        usesLocalModel = model?.local != nil
        let events: AnswerStream
        switch exchange.request {
        case .question(let text, let scope, let earlier):
          events = library.ask(text, in: scope, options: AskOptions(quotesOnly: model == nil, following: earlier))
        case .summary(let document, let pages, let section):
          events = library.summarize(document, pages: pages, section: section, quotesOnly: model == nil)
        case .check(let claim, let scope):
          usesLocalModel = false
          let check = try await library.check(claim, in: scope)
          if !Task.isCancelled { update(exchange.id) { $0.take(check) } }
          return
        }
        for try await event in events where !Task.isCancelled { update(exchange.id) { $0.take(event) } }
        let canRate = try exchange.request.isQuestion && folio.settings.file.value(.keepsHistory)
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

extension Document {
  /// With no reading position, the page in front stands in for one.
  fileprivate func pages(readThrough page: Int) -> PageRange? {
    position == nil ? PageRange(physical: 1...max(page, 1)) : nil
  }
}
