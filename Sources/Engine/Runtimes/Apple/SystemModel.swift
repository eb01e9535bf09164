#if canImport(FoundationModels)
  import FolioValues
  import FoundationModels
  import FolioInference

  /// The language model of Apple Intelligence. It runs on the device.
  @available(iOS 26, macOS 26, *)
  package struct SystemModel: FolioInference.LanguageModel {
    package let name: String = "Apple Intelligence"
    package let contextSize: Int = 4_096

    package init() throws {
      guard case .unavailable(let reason) = SystemLanguageModel.default.availability else { return }
      let next =
        switch reason {
        case .appleIntelligenceNotEnabled: "Turn on Apple Intelligence in the system's settings."
        case .modelNotReady: "The system is still downloading it. Try again later."
        default: "This device cannot run it. Choose another model."
        }
      throw FolioError(.unsupported, "Apple's language model is not available.", next: next)
    }

    package func countTokens(_ text: String) async throws -> Int { Self.estimatedTokens(in: text) }

    package func generate(_ request: GenerationRequest) -> AsyncThrowingStream<GenerationEvent, any Error> {
      .running { emit in
        do {
          try await Self.write(request, emit: emit)
        } catch let error where Self.isOverflow(error) {
          throw FolioError(.contextFull, "That is too long for Apple's language model.", next: "Shorten it.")
        } catch let error as LanguageModelSession.GenerationError {
          throw FolioError(.failed, error.localizedDescription, next: "Try again, or choose another model.")
        }
      }
    }

    /// OS 27 has an error of its own for this, which Xcode 26 does not know.
    private static func isOverflow(_ error: any Error) -> Bool {
      #if canImport(FoundationModels, _version: 2)
        if #available(iOS 27, macOS 27, *), case LanguageModelError.contextSizeExceeded = error { return true }
      #endif
      if case LanguageModelSession.GenerationError.exceededContextWindowSize = error { return true }
      return false
    }

    /// A token is three or four letters of English, and one character of Chinese.
    private static func estimatedTokens(in text: String) -> Int { text.utf8.count / 3 + 1 }

    private static func write(_ request: GenerationRequest, emit: @Sendable (GenerationEvent) -> Void) async throws {
      let prompt = SinglePrompt(request.messages)
      let session = LanguageModelSession(instructions: prompt.instructions)
      let isGreedy = request.sampling.temperature == 0
      let options = GenerationOptions(
        sampling: isGreedy ? .greedy : nil, temperature: isGreedy ? nil : min(request.sampling.temperature, 1),
        maximumResponseTokens: request.maxTokens)
      var written = ""
      if let schema = request.schema {
        let shape = try GenerationSchema(root: dynamic(schema, named: "Reply"), dependencies: [])
        written = try await session.respond(to: prompt.text, schema: shape, options: options).content.jsonString
        emit(.text(written))
      } else {
        var filter = ReplyFilter(for: request)
        // Each snapshot is the whole reply so far.
        for try await snapshot in session.streamResponse(to: prompt.text, options: options) {
          emit(.text(filter.append(String(snapshot.content.unicodeScalars.dropFirst(written.unicodeScalars.count)))))
          written = snapshot.content
          if filter.isStopped { break }
        }
        emit(.text(filter.finish()))
      }
      // The framework does not say why it stopped, and the estimate is high, so a long reply counts as cut off.
      let tokens = estimatedTokens(in: written)
      let promptTokens = estimatedTokens(in: prompt.instructions + prompt.text)
      emit(.finished(promptTokens: promptTokens, replyTokens: tokens, cutOff: tokens >= request.maxTokens))
    }

    private static func dynamic(_ schema: JSONSchema, named name: String) -> DynamicGenerationSchema {
      switch schema {
      case .string, .stretch: return DynamicGenerationSchema(type: String.self)
      case .integer: return DynamicGenerationSchema(type: Int.self)
      case .number: return DynamicGenerationSchema(type: Double.self)
      case .boolean: return DynamicGenerationSchema(type: Bool.self)
      case .choice(let choices): return DynamicGenerationSchema(name: name, anyOf: choices)
      case .array(let item, _): return DynamicGenerationSchema(arrayOf: dynamic(item, named: name + "_item"))
      case .anyOf(let options):
        let choices: [DynamicGenerationSchema] = options.enumerated().map { dynamic($1, named: "\(name)_\($0)") }
        return DynamicGenerationSchema(name: name, anyOf: choices)
      case .object(let properties):
        let fields = properties.map { property in
          DynamicGenerationSchema.Property(
            name: property.name, description: property.description,
            schema: dynamic(property.schema, named: "\(name)_\(property.name)"), isOptional: !property.isRequired)
        }
        return DynamicGenerationSchema(name: name, properties: fields)
      }
    }
  }
#endif
