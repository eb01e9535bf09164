import FolioAssistant
import FolioCore
import FolioStore
import Foundation

extension Folio {

  /// Starts a conversation with the assistant. It searches `library` within `scope`, and does not see a file that
  /// draws on any other page. Without a `consent` handler, nothing is overwritten or deleted.
  package func assistant(
    library: Library? = nil, scope: Scope = Scope(), consent: @escaping Assistant.ConsentHandler = { _ in false }
  ) -> Assistant {
    Assistant(
      workspace: workspace, documents: library.map { LibraryInScope(library: $0, scope: scope) },
      encoders: assistantEncoders, model: { [self] in try await models.registry.languageModel() },
      preferences: { [self] in try assistantPreferences() }, consent: consent)
  }

  package var assistantEncoders: AssistantEncoders {
    AssistantEncoders(
      embedder: { [self] in try await encoders.embedder(forEnglish: true) },
      reranker: { [self] in try await encoders.reranker() })
  }

  private func assistantPreferences() throws -> Assistant.Preferences {
    // A model that a person runs for themselves is most often small.
    let provider = try models.active()?.provider?.kind
    let isLarge = provider == .anthropic || provider == .openAI
    var style = Assistant.Style(rawValue: try settings.file.value(.assistantStyle)) ?? (isLarge ? .native : .guided)
    // A model on the device has no tool calling of its own, and would never hear of the tools.
    if style == .native, provider == nil || provider == .apple { style = .plain }
    let profile = try models.registry.answerPreferences()
    return Assistant.Preferences(style: style, instructions: profile.instructions, longestReply: profile.maxTokens)
  }
}

extension LibraryFolder {
  /// A file outlives its document, so a page that is gone counts as read. One whose library is shut does not. Blocks.
  func unread(among sources: Set<DocumentSource>) -> Set<DocumentSource> {
    Set(
      Dictionary(grouping: sources, by: \.library).flatMap { id, pages in
        do {
          guard let entry = try entries().first(where: { $0.id == id }) else { return [DocumentSource]() }
          let file = try open(entry)
          return try pages.filter { try $0.page > file.document(id: $0.document)?.position ?? .max }
        } catch {
          Trace.note("Reading positions are unknown: \(FolioError(error).cause)")
          return pages
        }
      })
  }
}

let workspaceSettings: [any AnySetting] = [Setting.assistantStyle]

extension Setting<String> {
  static let assistantStyle: Self = Self(
    "assistant.style", default: "auto",
    help: "How the model calls tools: guided (for small models), native (the provider's own way), plain, or auto.",
    expecting: "auto, guided, native or plain", accepts: { $0 == "auto" || Assistant.Style(rawValue: $0) != nil })
}
