import FolioAnswering
import FolioCore
import FolioInference
import FolioStore
import Foundation
import TestSupport

@testable import FolioKit

/// A library of its own for one test, with the real encoders, which all shelves share.
final class Shelf: Sendable {
  private static let shared = Result {
    let home = try ScratchFolder()
    var configuration = Folio.Configuration(
      home: home.url, modelsFolder: Checkout.models, environment: ["FOLIO_KEY_STORE": "file"])
    configuration.models = ModelHandlers(consent: { _ in true })
    return (home: home, folio: try Folio.open(configuration))
  }
  private static let example = Task {
    let shelf = try await Shelf()
    return (shelf, try await shelf.library.add(Checkout.exampleManual))
  }

  let library: Library
  private let files: ScratchFolder

  init() async throws {
    files = try ScratchFolder()
    let folio = try Self.shared.get().folio
    // A document without vectors is ranked by these only if they are installed, which must not depend on other tests.
    _ = try await (folio.encoders.reranker(), folio.encoders.spanExtractor())
    library = try await folio.createLibrary(named: UUID().uuidString)
  }

  /// The example manual, for tests that change nothing.
  static func manual() async throws -> (shelf: Shelf, document: Document) { try await example.value }

  @discardableResult
  func add(_ name: String, pages: [String], quick: Bool = false) async throws -> Document {
    try await library.add(files.write(pages.joined(separator: "\u{C}"), to: name), options: AddOptions(isQuick: quick))
  }

  func quote(_ question: String, in scope: Scope = Scope(), following: Answer? = nil) async throws -> Answer {
    try await library.ask(question, in: scope, options: AskOptions(quotesOnly: true, following: following)).answer()
  }

  func record(_ answer: Answer) async throws {
    try await History(file: library.file).record(answer, to: answer.question, chosen: [])
  }

  func characters(of document: Document, writingWith model: any LanguageModel) async throws -> [Person] {
    let encoders = library.folio.encoders
    return try await answerer(writingWith: model).characters(
      of: document.id, encoders: { (try await encoders.nameTagger(), try await encoders.entailmentModel()) },
      onProgress: { _ in })
  }

  func answerer(writingWith model: any LanguageModel, in scope: Scope = Scope()) async throws -> Answerer {
    let snapshot = try await library.snapshot(in: scope)
    return Answerer(
      retriever: try library.retriever(for: snapshot), snapshot: snapshot, summaries: SummaryCache(file: library.file)
    ) { [library] in Writer(model: model, entailment: library.folio.encoders.entailmentModel) }
  }
}

/// Stands in for a model that misbehaves: it gives a fixed reply, a few characters at a time, and keeps its prompts.
final class ScriptedModel: LanguageModel {
  let name = "scripted"
  let contextSize = 4_096
  let prompts = Locked<[String]>([])
  private let reply: String
  /// Its reply under any schema.
  private let filling: String
  private let odds: Double?
  private let cutOff: Bool
  private let meanwhile: @Sendable () async throws -> Void

  init(
    _ reply: String, filling: String = "{}", odds: Double? = nil, cutOff: Bool = false,
    meanwhile: @escaping @Sendable () async throws -> Void = {}
  ) {
    self.reply = reply
    self.filling = filling
    self.odds = odds
    self.cutOff = cutOff
    self.meanwhile = meanwhile
  }

  func countTokens(_ text: String) -> Int { text.count }

  func oddsOfYes(after messages: [ChatMessage]) -> Double? {
    prompts.withLock { $0 += messages.map(\.text) }
    return odds
  }

  func generate(_ request: GenerationRequest) -> AsyncThrowingStream<GenerationEvent, any Error> {
    prompts.withLock { $0 += request.messages.map(\.text) }
    let reply = request.schema == nil ? reply : filling
    let pieces = stride(from: 0, to: reply.count, by: 3).map { String(reply.dropFirst($0).prefix(3)) }
    let events = Locked(pieces.map(GenerationEvent.text) + [.finished(promptTokens: 1, replyTokens: 1, cutOff: cutOff)])
    return AsyncThrowingStream { [meanwhile] in
      if events.withLock({ $0.count == 1 }) { try await meanwhile() }
      return events.withLock { $0.isEmpty ? nil : $0.removeFirst() }
    }
  }
}
