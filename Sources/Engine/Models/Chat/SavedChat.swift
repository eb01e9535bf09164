import Foundation

/// A chat that the person chose to keep.
@_documentation(visibility: package)
public struct SavedChat: Sendable, Hashable, Identifiable {
  /// Its file's name, without the ending.
  public internal(set) var name: String
  /// When it was first saved.
  package let created: Date
  /// When its last turn was added.
  public internal(set) var changed: Date
  /// The conversation.
  package internal(set) var turns: [Chat.Turn]

  /// The name.
  public var id: String { name }
}

extension SavedChat {
  /// What is sealed in a chat's file, and what an export holds. These names never change; an addition is optional.
  private struct Stored: Codable {
    struct StoredTurn: Codable {
      let message: String
      let reply: String
      let isCutOff: Bool
    }

    let created: Date
    let changed: Date
    let turns: [StoredTurn]
  }

  init?(named name: String, json: Data) {
    let decoder = JSONDecoder()
    decoder.dateDecodingStrategy = .iso8601
    guard let stored = try? decoder.decode(Stored.self, from: json) else { return nil }
    self.init(
      name: name, created: stored.created, changed: stored.changed,
      turns: stored.turns.map { Chat.Turn(message: $0.message, reply: $0.reply, isCutOff: $0.isCutOff) })
  }

  package func json() throws -> Data {
    let encoder = JSONEncoder()
    encoder.dateEncodingStrategy = .iso8601
    encoder.outputFormatting = [.prettyPrinted, .sortedKeys, .withoutEscapingSlashes]
    let turns = turns.map { Stored.StoredTurn(message: $0.message, reply: $0.reply, isCutOff: $0.isCutOff) }
    return try encoder.encode(Stored(created: created, changed: changed, turns: turns)) + [UInt8(ascii: "\n")]
  }
}
