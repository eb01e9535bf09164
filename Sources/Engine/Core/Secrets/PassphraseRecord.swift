import FolioValues
import Foundation

/// passphrase.json: the master key that seals every secret, itself sealed by the passphrase. Each change of the
/// passphrase makes a new master key, and is one atomic write of this record.
struct PassphraseRecord: Codable, Sendable {
  /// A secret, already sealed with this record's key, that has yet to take the place of its stored form.
  struct Replacement: Codable, Sendable {
    /// The SHA-256 of the stored form.
    let replaces: String
    let sealed: String
  }

  /// Names the master key.
  let id: String
  /// Nil once the passphrase has been removed. `master` is then kept as it is.
  let salt: String?
  let rounds: Int
  let master: String
  /// The earlier master keys, sealed with this one, for secrets that were out of reach at a change.
  let retired: [String]?
  /// By name. With these, a change that was cut short can be finished without the passphrase.
  var pending: [String: Replacement]?

  init(keys: MasterKeys, passphrase: String?, rounds: Int) throws {
    let (id, salt) = ([UInt8].random(count: 8).hexadecimal, [UInt8].random(count: 16))
    self.id = id
    self.rounds = rounds
    self.salt = passphrase == nil ? nil : salt.hexadecimal
    let wrapped = try passphrase.map {
      try SealingKey(passphrase: $0, salt: salt, rounds: rounds).seal(keys.current.bytes, context: id)
    }
    master = (wrapped ?? keys.current.bytes).hexadecimal
    retired = try keys.retired.map { try keys.current.seal($0.bytes, context: id).hexadecimal }
  }

  var hasPassphrase: Bool { salt != nil }

  func masterKeys(passphrase: () throws -> String) throws -> MasterKeys {
    let wrapping = try salt.map {
      try SealingKey(passphrase: passphrase(), salt: [UInt8](hexadecimal: $0) ?? [], rounds: max(rounds, 1))
    }
    guard let current = wrapping.map({ key(master, sealedWith: $0) }) ?? SealingKey(hexadecimal: master) else {
      throw FolioError(.wrongPassphrase, "The passphrase is wrong.", next: "Nothing was changed. Try again.")
    }
    return MasterKeys(current: current, retired: (retired ?? []).compactMap { key($0, sealedWith: current) })
  }

  private func key(_ text: String, sealedWith wrapping: SealingKey) -> SealingKey? {
    wrapping.open([UInt8](hexadecimal: text) ?? [], context: id).flatMap { SealingKey(hexadecimal: $0.hexadecimal) }
  }
}

/// The key that seals secrets now, and those that did before.
struct MasterKeys: Sendable {
  static let sealedMark: String = "folio-sealed:"

  let current: SealingKey
  let retired: [SealingKey]

  func seal(_ secret: String, named name: String) throws -> String {
    Self.sealedMark + (try current.seal(Array(secret.utf8), context: name).hexadecimal)
  }

  /// Nil if none of the keys sealed it.
  func open(_ stored: String, named name: String) -> (secret: String, isCurrent: Bool)? {
    let sealed = [UInt8](hexadecimal: stored.dropFirst(Self.sealedMark.count)) ?? []
    return ([current] + retired).lazy.compactMap { key in
      key.open(sealed, context: name).map { (String(decoding: $0, as: UTF8.self), key == current) }
    }.first
  }
}
