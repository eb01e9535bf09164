import FolioCore
import FolioValues
import Foundation

/// A secret store with an optional passphrase over all that is in it. The passphrase is asked for
/// only when a secret is really read or written. No secret goes to a file in the clear unless the person chose that.
package final class KeyRing: SecretStore {
  /// What is to guard a new secret where there is no system store and no passphrase.
  package enum Protection: Sendable {
    case passphrase(String)
    /// The files' permissions alone, this once or from now on.
    case fileOnly(isLasting: Bool)
  }

  package let store: LayeredSecretStore
  private let recordFile: URL
  private let rounds: Int
  private let askPassphrase: @Sendable () -> String?
  private let chooseProtection: @Sendable () throws -> Protection?
  private let unlocked: Locked<(id: String, keys: MasterKeys)?> = Locked(nil)

  package init(
    store: LayeredSecretStore, recordFile: URL, rounds: Int = SealingKey.passphraseRounds,
    askPassphrase: @escaping @Sendable () -> String?, chooseProtection: @escaping @Sendable () throws -> Protection?
  ) {
    self.store = store
    self.recordFile = recordFile
    self.rounds = rounds
    self.askPassphrase = askPassphrase
    self.chooseProtection = chooseProtection
  }

  package var place: String { store.place }

  /// True when the secrets are in files that anyone with a copy of them can read.
  package func isUnprotected() throws -> Bool { try !store.hasSystemStore && !hasPassphrase() }

  package func hasPassphrase() throws -> Bool { try record()?.hasPassphrase ?? false }

  package func get(_ name: String) throws -> String? {
    guard let stored = try store.get(name) else { return nil }
    let (secret, isCurrent) = try open(stored, named: name)
    // It was out of reach when the passphrase was set, changed or removed.
    if !isCurrent { try locked { if try store.get(name) == stored { try write(secret, for: name) } } }
    return secret
  }

  package func set(_ secret: String, for name: String) throws {
    if try isUnprotected(), !store.files.allowsClearSecrets {
      guard let protection = try chooseProtection() else { throw FolioError.unprotectedKey }
      switch protection {
      case .passphrase(let passphrase): try setPassphrase(passphrase)
      case .fileOnly(let isLasting): if isLasting { try store.files.allowClearSecrets() }
      }
    }
    try setWithoutAsking(secret, for: name)
  }

  /// For a key that seals what lay in the clear until now, and so cannot leave it more exposed.
  package func setWithoutAsking(_ secret: String, for name: String) throws {
    try unlock()
    try locked { try write(secret, for: name) }
  }

  package func delete(_ name: String) throws { try store.delete(name) }

  package func names() throws -> [String] { try store.names() }

  /// Asks for the passphrase now, if there is one.
  package func unlock() throws { _ = try record().map(masterKeys) }

  /// Sets, changes or, with nil, removes the passphrase. Every secret can be read at each moment of it.
  package func setPassphrase(_ passphrase: String?) throws {
    try unlock()
    try locked {
      let old = try record().map(masterKeys)
      guard old != nil || passphrase != nil else { return }
      let keys = MasterKeys(current: SealingKey(), retired: old.map { [$0.current] + $0.retired } ?? [])
      var record = try PassphraseRecord(keys: keys, passphrase: passphrase, rounds: rounds)
      record.pending = [:]
      for name in try names() {
        guard let stored = try store.get(name),
          let secret = stored.hasPrefix(MasterKeys.sealedMark) ? old?.open(stored, named: name)?.secret : stored
        else { continue }
        record.pending?[name] = PassphraseRecord.Replacement(
          replaces: try SHA256Hasher.digest(of: Array(stored.utf8)), sealed: try keys.seal(secret, named: name))
      }
      try AtomicFile.write(JSONEncoder().encode(record), to: recordFile)
      unlocked.withLock { $0 = (record.id, keys) }
      try finish(record)
    }
  }

  /// Finishes a change of the passphrase whose process was stopped, or clears away one that had not taken effect.
  package func finishInterruptedChange() throws {
    guard try record()?.pending != nil || !AtomicFile.drafts(of: recordFile).isEmpty else { return }
    try locked {
      try AtomicFile.removeDrafts(of: recordFile)
      if let record = try record(), record.pending != nil { try finish(record) }
    }
  }

  private func finish(_ unfinished: PassphraseRecord) throws {
    var record = unfinished
    let openKeys = record.hasPassphrase ? nil : try masterKeys(record)
    for (name, replacement) in record.pending ?? [:] {
      guard let stored = try store.get(name), try SHA256Hasher.digest(of: Array(stored.utf8)) == replacement.replaces
      else { continue }
      try store.set(openKeys?.open(replacement.sealed, named: name)?.secret ?? replacement.sealed, for: name)
    }
    try store.files.removeDrafts()
    record.pending = nil
    try AtomicFile.write(JSONEncoder().encode(record), to: recordFile)
  }

  /// The secret, and whether it is stored as one would be now.
  private func open(_ stored: String, named name: String) throws -> (secret: String, isCurrent: Bool) {
    let record = try record()
    guard stored.hasPrefix(MasterKeys.sealedMark) else {
      if record?.hasPassphrase == true { try unlock() }
      return (stored, record?.hasPassphrase != true)
    }
    guard let record, let (secret, isCurrent) = try masterKeys(record).open(stored, named: name) else {
      throw FolioError(
        .wrongPassphrase, "A key was sealed with a passphrase whose record, \(recordFile.path), is gone or replaced.",
        next: "Put that file back, or import the keys.", remedy: .importKeys)
    }
    return (secret, isCurrent && record.hasPassphrase)
  }

  private func write(_ secret: String, for name: String) throws {
    guard let record = try record(), record.hasPassphrase else { return try store.set(secret, for: name) }
    try store.set(masterKeys(record).seal(secret, named: name), for: name)
  }

  private func locked(_ work: () throws -> Void) throws {
    try FileLock.holding(recordFile.deletingLastPathComponent().appendingPathComponent(".passphrase.lock"), work)
  }

  private func record() throws -> PassphraseRecord? {
    guard let data = try AtomicFile.read(recordFile) else { return nil }
    guard let record = try? JSONDecoder().decode(PassphraseRecord.self, from: data) else {
      throw FolioError(
        .corrupt, "\(recordFile.path) is damaged.",
        next: "Put it back from a backup, or delete it and import the keys.",
        remedy: .importKeys)
    }
    return record
  }

  private func masterKeys(_ record: PassphraseRecord) throws -> MasterKeys {
    try unlocked.withLock { unlocked in
      if let unlocked, unlocked.id == record.id { return unlocked.keys }
      let keys = try record.masterKeys {
        if let passphrase = askPassphrase() { return passphrase }
        throw FolioError(
          .passphraseNeeded, "Folio's keys have a passphrase.", next: "Give it.", remedy: .givePassphrase)
      }
      unlocked = (record.id, keys)
      return keys
    }
  }
}
