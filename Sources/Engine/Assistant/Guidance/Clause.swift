import FolioCore
import FolioInference
import FolioText

/// The words of a request that ask for one thing.
struct Clause: Sendable {
  private static let instructions: String =
    "Split the message into its separate requests, and translate each into English. Most messages are one request."
  private static let examples: [ChatMessage] = [
    [("Add salt and pepper to my list", nil)],
    [("tick off the parcel", nil), ("add stamps to the errands list", nil)],
    [("Erinnere mich übermorgen um 8 an den Müll", "Remind me the day after tomorrow at 8 about the rubbish")],
    [("look up the fuse ratings and save them in a note", nil)],
    [("Remember that Jo has the ladder", nil), ("remind me on Sunday to fetch it", nil)],
    [("the lease ends on 30 June, warn me two weeks before", nil)],
    [("Já paguei a multa", "I have already paid the fine")],
  ].flatMap { (clauses: [(String, String?)]) in
    let items: [JSONValue] = clauses.map { ["words": .string($0), "english": .string($1 ?? "")] }
    return [
      ChatMessage(.user, clauses.map(\.0).joined(separator: " and ")),
      ChatMessage(.assistant, (["requests": .array(items)] as JSONValue).text),
    ]
  }
  /// A word such as "then" may fall between two clauses.
  private static let mostTermsLost: Int = 1

  let words: String
  let english: String

  /// A model may "translate" English too, into much the same words.
  var isEnglish: Bool { Set(words.foldedWords).share(in: Set(english.foldedWords)) >= 0.5 }

  /// The whole request is one clause where the model's leave out or repeat some of it.
  static func all(in request: String, by model: any LanguageModel) async throws -> [Clause] {
    let item = JSONSchema.object([
      .init("words", .stretch(of: RequestReader.pieces(of: request))), .init("english", .string),
    ])
    let reply = try await model.fill(
      [.init("requests", .array(of: item, isFilled: true))],
      told: instructions + " Leave the translation empty if the request is in English.", examples: examples,
      about: request)
    guard case .array(let items) = reply["requests"] else { return [Clause(words: request, english: request)] }
    let clauses = items.compactMap { item in
      item["words"].string?.nonEmpty.map { Clause(words: $0, english: item["english"].string?.nonEmpty ?? $0) }
    }
    let joined = clauses.map(\.words).joined(separator: " ")
    guard clauses.count > 1, request.keyTerms.subtracting(joined.keyTerms).count <= mostTermsLost,
      joined.foldedWords.count <= request.foldedWords.count, clauses.allSatisfy({ $0.words.foldedWords.count > 1 })
    else {
      let isEnglish = clauses.allSatisfy { $0.words == $0.english }
      return [Clause(words: request, english: isEnglish ? request : clauses.map(\.english).joined(separator: " "))]
    }
    return clauses
  }
}
