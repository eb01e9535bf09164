import FolioCore
import FolioInference
import FolioText
import FolioValues

extension Writer {
  /// What a model is to make of a long text.
  struct Assignment: Sendable {
    let request: String
    let mostSentences: Int
    /// What the prompt calls the documents.
    var labels: String = ""
    /// What is asked of a text that is pieced together from pages far apart. Nil for a summary.
    var question: String?
    /// Those of the one person that every sentence must be about.
    var names: [String] = []
  }

  struct Condensed: Sendable {
    var statements: [Statement] = []
    var isNotStated: Bool = false
    var notice: String?
  }

  static let laterOutranks: String = "Where the text first guesses and later finds otherwise, go by the later."
  private static let condensing: String =
    "Use only what the text says. Write plain, short sentences in its language, with its own names and words."
  private static let tokensInSentence: Int = 38

  /// The words that a model reads at once.
  var partWords: Int { min(max(model.contextSize / 6, 80), AnswerTuning.largestContext) }

  /// "However," leans on the sentence before.
  private static func withoutConnective(_ sentence: String) -> String {
    let rest = sentence.trimmingPrefix(#/(?:However|Furthermore|Moreover|Lastly|Additionally|Therefore|Thus), /#)
    return rest.prefix(1).uppercased() + rest.dropFirst()
  }

  /// As in "Later, he left".
  static func leansOnPronoun(_ sentence: String) -> Bool {
    let afterComma = sentence.prefix(40).split(separator: ", ", maxSplits: 1)
    return opensWithPronoun(sentence)
      || afterComma.count == 2 && Names.ranges(in: String(afterComma[0])).isEmpty
        && opensWithPronoun(String(afterComma[1]))
  }

  /// Only the sentences that the grounds bear out, each with their citations.
  func condense(
    _ grounds: [Statement], shownAs text: String? = nil, isEnglish: Bool, for assignment: Assignment,
    onStatement: (Statement) -> Void = { _ in }
  ) async throws -> Condensed {
    var result = Condensed()
    guard !grounds.isEmpty else { return result }
    let prompt = "Text:\n\(text ?? grounds.text)\n\n\(assignment.request)"
    Trace.note("prompt:\n\(Self.condensing)\n\(prompt)")
    let verifier = GistVerifier(
      model: try await entailment(), grounds: grounds, labels: assignment.labels, isEnglish: isEnglish,
      asked: assignment.question?.contentTerms ?? [], names: assignment.names)
    let request = GenerationRequest(
      messages: [ChatMessage(.system, Self.condensing), ChatMessage(.user, prompt)],
      maxTokens: assignment.mostSentences * Self.tokensInSentence * (isLarge ? 2 : 1))
    var (written, wasDropped) = ([String](), false)
    do {
      _ = try await sentences(of: request) { sentence in
        result.isNotStated = written.isEmpty && Self.saysNotStated(sentence)
        guard !result.isNotStated, !written.contains(sentence) else { return false }
        written.append(sentence)
        // "He" would stand for whoever was named before the sentence that was dropped.
        let leans = Self.leansOnPronoun(sentence)
        let own = wasDropped ? Self.withoutConnective(sentence) : sentence
        var statement = wasDropped && leans ? nil : try await verifier.supportedPart(of: own)
        // Or it would pin on that person what another page says of someone else.
        if leans, assignment.question != nil, let found = statement, !found.isOnSubject(of: result.statements) {
          statement = nil
        }
        wasDropped = statement == nil
        // The page's own words fill the gap in a summary.
        if wasDropped, assignment.question == nil, var source = verifier.source(of: sentence),
          !result.statements.contains(where: { $0.text == source.text })
        {
          source.opensParagraph = false
          statement = source
        }
        if let statement {
          result.statements.append(statement)
          onStatement(statement)
        }
        return written.count < assignment.mostSentences
      }
    } catch let error as FolioError where error.code == .declined || error.code == .noReply {
      result.notice = error.cause
    }
    Trace.note("\(result.statements.count) of \(written.count) written sentences are supported")
    return result
  }
}
