import FolioCore

extension LanguageModel {
  /// Room for a reply that copies the longest sentence.
  private static var filledTokens: Int { 300 }

  /// The model's reply under a grammar. It is `.null` if the reply was cut off, or a provider ignored the schema.
  package func fill(
    _ fields: [JSONSchema.Property], told instructions: String, examples: [ChatMessage] = [], about text: String
  )
    async throws -> JSONValue
  {
    var request = GenerationRequest(
      messages: [ChatMessage(.system, instructions)] + examples + [ChatMessage(.user, text)],
      maxTokens: Self.filledTokens)
    request.schema = .object(fields)
    Trace.note("prompt:\n\(instructions)\n\(text)")
    var reply = ""
    for try await case .text(let piece) in generate(request) { reply += piece }
    try Task.checkCancellation()
    return JSONValue(parsing: reply) ?? .null
  }

  package func fill(_ fields: KeyValuePairs<String, JSONSchema>, told instructions: String, about text: String)
    async throws
    -> JSONValue
  {
    try await fill(fields.map { JSONSchema.Property($0, $1) }, told: instructions, about: text)
  }
}
