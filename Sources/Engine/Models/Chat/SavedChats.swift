import FolioCore
import FolioValues
import Foundation

/// A chat as it is kept in the workspace: a plain JSON file with the chat's name.
@_documentation(visibility: package)
public struct SavedChat: Sendable, Hashable, Codable, Identifiable {
  /// The file's name without `.json`.
  public internal(set) var name: String = ""
  /// When it was first saved.
  package let created: Date
  /// When its last turn was added.
  public internal(set) var changed: Date
  /// The conversation.
  package internal(set) var turns: [Chat.Turn]

  /// The name.
  public var id: String { name }

  private enum CodingKeys: String, CodingKey {
    case created, changed, turns
  }
}

/// The saved chats. The files are the truth, so one that is renamed or deleted elsewhere is so here too.
package struct SavedChats: Sendable {
  let folder: URL
  let notice: @Sendable (String) -> Void

  /// Every saved chat, the latest first. A file that cannot be read is left out, with a notice.
  package func all() throws -> [SavedChat] {
    try names().compactMap { name in
      do {
        return try read(name)
      } catch let error as FolioError {
        notice(error.description)
        return nil
      }
    }.sorted { ($1.changed, $0.name) < ($0.changed, $1.name) }
  }

  /// The chat with this name, in any letter case.
  package func chat(named name: String) throws -> SavedChat { try read(existing(name)) }

  /// Renames a chat. A name that another chat has is refused.
  package func rename(_ name: String, to newName: String) throws {
    try locked {
      let old = try existing(name)
      try checkFree(newName, except: old)
      try AtomicFile.move(file(old), to: file(newName))
    }
  }

  /// Deletes a chat's file.
  package func delete(_ name: String) throws { try locked { try AtomicFile.remove(file(existing(name))) } }

  package func existing(_ name: String) throws -> String {
    let all = try names()
    guard let found = all.first(where: { $0 == name }) ?? all.first(where: { $0.lowercased() == name.lowercased() })
    else {
      throw FolioError(
        .notFound, "There is no saved chat “\(name)”.", next: "Choose from the chats that there are.",
        remedy: .listChats)
    }
    return found
  }

  package func checkFree(_ name: String, except own: String? = nil) throws {
    guard (1...200).contains(name.utf8.count), name.utf8.first != UInt8(ascii: "."), !name.allSatisfy(\.isWhitespace),
      !name.unicodeScalars.contains(where: { $0 == "/" || $0 == "\\" || $0.properties.generalCategory == .control })
    else {
      throw FolioError(
        .usage, "A chat's name is one short line, with no slash and no dot at its start.", next: "Choose another name.")
    }
    guard try !names().contains(where: { $0 != own && $0.lowercased() == name.lowercased() }) else {
      throw FolioError(
        .usage, "There is already a saved chat “\(name)”.", next: "Choose another name, or continue that chat.")
    }
  }

  func create(_ name: String, turns: [Chat.Turn]) throws -> SavedChat {
    try locked {
      try checkFree(name)
      let chat = SavedChat(name: name, created: Date(), changed: Date(), turns: turns)
      try write(chat)
      return chat
    }
  }

  /// Adds to what the file holds now, so that two sessions on one chat lose nothing of each other's.
  func append(_ turn: Chat.Turn, to name: String, whole: [Chat.Turn]) throws {
    try locked {
      var chat =
        try names().contains(name)
        ? read(name) : SavedChat(name: name, created: Date(), changed: Date(), turns: whole.dropLast())
      chat.turns.append(turn)
      chat.changed = Date()
      try write(chat)
    }
  }

  private func file(_ name: String) -> URL { folder.appendingPathComponent("\(name).json", isDirectory: false) }

  private func locked<Value>(_ work: () throws -> Value) throws -> Value {
    try FileLock.holding(folder.appendingPathComponent(".lock"), work)
  }

  private func names() throws -> [String] {
    guard FileManager.default.fileExists(atPath: folder.path) else { return [] }
    return try FileManager.default.contentsOfDirectory(atPath: folder.path)
      .filter { $0.hasSuffix(".json") && !$0.hasPrefix(".") }.map { String($0.dropLast(".json".count)) }
  }

  private func read(_ name: String) throws -> SavedChat {
    let decoder = JSONDecoder()
    decoder.dateDecodingStrategy = .iso8601
    guard var chat = try? decoder.decode(SavedChat.self, from: Data(contentsOf: file(name))) else {
      throw FolioError(.corrupt, "\(file(name).path) cannot be read as a chat.", next: "Correct or delete it.")
    }
    chat.name = name
    return chat
  }

  private func write(_ chat: SavedChat) throws {
    let encoder = JSONEncoder()
    encoder.dateEncodingStrategy = .iso8601
    encoder.outputFormatting = [.prettyPrinted, .sortedKeys, .withoutEscapingSlashes]
    try AtomicFile.write(encoder.encode(chat) + [UInt8(ascii: "\n")], to: file(chat.name))
  }
}

extension ModelRegistry {
  /// The chats that the person chose to keep.
  package var savedChats: SavedChats { SavedChats(folder: chatsFolder, notice: handlers.notice) }

  /// Starts a chat, or goes on with a saved one.
  package func newChat(continuing saved: SavedChat? = nil) -> Chat { Chat(models: self, continuing: saved) }
}
