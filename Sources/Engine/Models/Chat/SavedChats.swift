import FolioCore
import FolioValues
import Foundation

/// The saved chats, each sealed in a file of its own. The files are the truth, so one that is renamed or deleted elsewhere is so here too.
package struct SavedChats: Sendable {
  private static let ending: String = ".chat"
  private static let plainEnding: String = ".json"

  let folder: URL
  let sealer: ChatSealer
  let notice: @Sendable (String) -> Void

  /// Every saved chat, the latest first. A file that cannot be read is left out, with a notice.
  package func all() throws -> [SavedChat] {
    try sealPlainChats()
    return try names().compactMap { name in
      do {
        return try read(name)
      } catch let error as FolioError where error.code == .corrupt || error.code == .missingKey {
        notice(error.description)
        return nil
      }
    }.sorted { ($1.changed, $0.name) < ($0.changed, $1.name) }
  }

  /// The chat with this name, in any letter case.
  package func chat(named name: String) throws -> SavedChat { try read(existing(name)) }

  /// Renames a chat. A name that another chat has is refused.
  package func rename(_ name: String, to newName: String) throws {
    let old = try existing(name)
    try locked {
      try check(newName, except: old)
      try AtomicFile.move(file(old), to: file(newName))
    }
  }

  /// Deletes a chat's file.
  package func delete(_ name: String) throws {
    let found = try existing(name)
    try locked { try AtomicFile.remove(file(found)) }
  }

  package func existing(_ name: String) throws -> String {
    try sealPlainChats()
    let all = try names()
    guard let found = all.first(where: { $0 == name }) ?? all.first(where: { $0.lowercased() == name.lowercased() })
    else {
      throw FolioError(
        .notFound, "There is no saved chat “\(name)”.", next: "Choose from the chats that there are.",
        remedy: .listChats)
    }
    return found
  }

  /// Throws now for whatever would keep a chat from being saved under this name.
  package func prepareToSave(as name: String) throws {
    try sealPlainChats()
    try check(name)
    try sealer.prepare()
  }

  /// Seals each chat that lies in the folder as plain JSON: one that an earlier release saved, or an export.
  package func sealPlainChats() throws {
    guard try !names(ending: Self.plainEnding).isEmpty else { return }
    try locked {
      for name in try names(ending: Self.plainEnding) {
        let plain = folder.appendingPathComponent(name + Self.plainEnding, isDirectory: false)
        guard let json = try AtomicFile.read(plain), let chat = SavedChat(named: name, json: json) else {
          notice("\(plain.path) cannot be read as a chat. Correct or delete it.")
          continue
        }
        let taken = Set(try names().map { $0.lowercased() })
        // The same chat is there already where a process was stopped between these two steps.
        if !taken.contains(name.lowercased()) || (try? read(name)) != chat {
          let free = ([name] + (2...taken.count + 2).map { "\(name) \($0)" }).first { !taken.contains($0.lowercased()) }
          try AtomicFile.write(sealer.seal(json, wasPlain: true), to: file(free ?? name))
          notice("The chat “\(name)” is now encrypted. Export the keys again, so that a backup of it opens.")
        }
        try AtomicFile.remove(plain)
        try AtomicFile.removeDrafts(of: plain)
      }
    }
  }

  private func check(_ name: String, except own: String? = nil) throws {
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
    try prepareToSave(as: name)
    return try locked {
      try check(name)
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

  private func file(_ name: String) -> URL { folder.appendingPathComponent(name + Self.ending, isDirectory: false) }

  private func locked<Value>(_ work: () throws -> Value) throws -> Value {
    try FileLock.holding(folder.appendingPathComponent(".lock"), work)
  }

  private func names(ending: String = ending) throws -> [String] {
    guard FileManager.default.fileExists(atPath: folder.path) else { return [] }
    return try FileManager.default.contentsOfDirectory(atPath: folder.path)
      .filter { $0.hasSuffix(ending) && !$0.hasPrefix(".") }.map { String($0.dropLast(ending.count)) }
  }

  private func read(_ name: String) throws -> SavedChat {
    let json = try AtomicFile.read(file(name)).flatMap { try sealer.open($0, of: name) }
    guard let chat = json.flatMap({ SavedChat(named: name, json: $0) }) else {
      throw FolioError(.corrupt, "\(file(name).path) is damaged.", next: "Put it back from a backup, or delete it.")
    }
    return chat
  }

  private func write(_ chat: SavedChat) throws { try AtomicFile.write(sealer.seal(chat.json()), to: file(chat.name)) }
}

extension ModelRegistry {
  /// The chats that the person chose to keep.
  package var savedChats: SavedChats {
    SavedChats(folder: chatsFolder, sealer: ChatSealer(secrets: secrets), notice: handlers.notice)
  }

  /// Starts a chat, or goes on with a saved one.
  package func newChat(continuing saved: SavedChat? = nil) -> Chat { Chat(models: self, continuing: saved) }
}
