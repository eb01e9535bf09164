import FolioSecrets
import FolioValues
import Foundation

/// Seals chats with a key from the key store. A sealed file starts with a line that names its key, so that chats from
/// two backups can lie side by side.
struct ChatSealer: Sendable {
  private static let context: String = "chat"

  let secrets: KeyRing

  /// `wasPlain` is for a chat that lay in the clear until now.
  func seal(_ json: Data, wasPlain: Bool = false) throws -> Data {
    let key = try key(wasPlain: wasPlain)
    return try Data("\(key.chatKeyName())\n".utf8) + key.seal(Array(json), context: Self.context)
  }

  /// Nil for a file that is damaged.
  func open(_ sealed: Data, of chat: String) throws -> Data? {
    let line = sealed.prefix(64).prefix { $0 != UInt8(ascii: "\n") }
    let name = String(decoding: line, as: UTF8.self)
    guard name.hasPrefix(LayeredSecretStore.chatKeyPrefix) else { return nil }
    guard let key = try secrets.get(name).flatMap({ SealingKey(hexadecimal: $0) }) else {
      throw FolioError(
        .missingKey, "The key of the chat “\(chat)” is not in \(secrets.place).",
        next: "The chat is untouched. Import the key.", remedy: .importKeys)
    }
    return key.open(Array(sealed.dropFirst(line.count + 1)), context: Self.context).map { Data($0) }
  }

  /// Makes the key now, with any question that this takes.
  func prepare() throws { _ = try key(wasPlain: false) }

  private func key(wasPlain: Bool) throws -> SealingKey {
    let name = try secrets.names().first { $0.hasPrefix(LayeredSecretStore.chatKeyPrefix) }
    if let key = try name.flatMap(secrets.get).flatMap({ SealingKey(hexadecimal: $0) }) { return key }
    let key = SealingKey()
    try (wasPlain ? secrets.setWithoutAsking : secrets.set)(key.bytes.hexadecimal, key.chatKeyName())
    return key
  }
}
