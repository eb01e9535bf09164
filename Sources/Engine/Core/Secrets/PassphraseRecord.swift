import FolioValues
import Foundation

/// The master key that seals every secret, itself sealed by the passphrase. Changing the passphrase is then one
/// atomic write, however many secrets there are.
struct PassphraseRecord: Codable, Sendable {
  /// Names the master key, which stays the same when the passphrase changes.
  let id: String
  /// Nil once the passphrase has been removed. `master` is then kept as it is, for secrets that were out of reach.
  let salt: String?
  let rounds: Int
  let master: String

  init(id: String, master key: SealingKey, passphrase: String?, rounds: Int) throws {
    self.id = id
    self.rounds = rounds
    let salt = [UInt8].random(count: 16)
    self.salt = passphrase == nil ? nil : salt.hexadecimal
    let wrapped = try passphrase.map {
      try SealingKey(passphrase: $0, salt: salt, rounds: rounds).seal(key.bytes, context: id)
    }
    master = (wrapped ?? key.bytes).hexadecimal
  }

  var hasPassphrase: Bool { salt != nil }

  func masterKey(passphrase: () throws -> String) throws -> SealingKey {
    var bytes = [UInt8](hexadecimal: master)
    if let salt {
      let wrapping = try SealingKey(
        passphrase: passphrase(), salt: [UInt8](hexadecimal: salt) ?? [], rounds: max(rounds, 1))
      bytes = bytes.flatMap { wrapping.open($0, context: id) }
    }
    guard let key = bytes.flatMap({ SealingKey(hexadecimal: $0.hexadecimal) }) else {
      throw FolioError(.wrongPassphrase, "The passphrase is wrong.", next: "Nothing was changed. Try again.")
    }
    return key
  }
}
