import FolioCore
import FolioValues
import Foundation

/// A secret store with an optional passphrase over all that is in it. The passphrase is asked for
/// only when a secret is really read or written.
package final class KeyRing: SecretStore {
  private static let sealedMark: String = "folio-sealed:"

  package let store: LayeredSecretStore
  private let recordFile: URL
  private let rounds: Int
  private let askPassphrase: @Sendable () -> String?
  private let unlocked: Locked<(id: String, key: SealingKey)?> = Locked(nil)

  package init(
    store: LayeredSecretStore, recordFile: URL, rounds: Int = SealingKey.passphraseRounds,
    askPassphrase: @escaping @Sendable () -> String?
  ) {
    self.store = store
    self.recordFile = recordFile
    self.rounds = rounds
    self.askPassphrase = askPassphrase
  }

  package var place: String { store.place }

  package func hasPassphrase() throws -> Bool { try record()?.hasPassphrase ?? false }

  package func get(_ name: String) throws -> String? {
    guard let stored = try store.get(name) else { return nil }
    guard stored.hasPrefix(Self.sealedMark) else {
      // It was out of reach when the passphrase was set, or the process was stopped.
      if try hasPassphrase() { try set(stored, for: name) }
      return stored
    }
    let sealed = [UInt8](hexadecimal: stored.dropFirst(Self.sealedMark.count)) ?? []
    guard let opened = try record().map(masterKey)?.open(sealed, context: name) else {
      throw FolioError(
        .wrongPassphrase, "A key was sealed with a passphrase whose record, \(recordFile.path), is gone.",
        next: "Put that file back, or import the keys.", remedy: .importKeys)
    }
    return String(decoding: opened, as: UTF8.self)
  }

  package func set(_ secret: String, for name: String) throws {
    guard let record = try record(), record.hasPassphrase else { return try store.set(secret, for: name) }
    let sealed = try masterKey(record).seal(Array(secret.utf8), context: name)
    try store.set(Self.sealedMark + sealed.hexadecimal, for: name)
  }

  package func delete(_ name: String) throws { try store.delete(name) }

  package func names() throws -> [String] { try store.names() }

  /// Asks for the passphrase now, if there is one.
  package func unlock() throws { _ = try record().map(masterKey) }

  /// Sets, changes or, with nil, removes the passphrase. Every secret can be read at each moment of it.
  package func setPassphrase(_ passphrase: String?) throws {
    try unlock()
    try FileLock.holding(recordFile.deletingLastPathComponent().appendingPathComponent(".passphrase.lock")) {
      let old = try record()
      guard old != nil || passphrase != nil else { return }
      let master = try old.map(masterKey) ?? SealingKey()
      let id = old?.id ?? [UInt8].random(count: 8).hexadecimal
      let record = try PassphraseRecord(id: id, master: master, passphrase: passphrase, rounds: rounds)
      try AtomicFile.write(JSONEncoder().encode(record), to: recordFile)
      unlocked.withLock { $0 = (id, master) }
      for name in try names() {
        do {
          if let secret = try get(name), passphrase == nil { try set(secret, for: name) }
        } catch let error as FolioError where error.code == .wrongPassphrase {
          Trace.note("\(name) is sealed by a passphrase that is gone, and stays so.")
        }
      }
    }
  }

  private func record() throws -> PassphraseRecord? {
    guard let data = try AtomicFile.read(recordFile) else { return nil }
    guard let record = try? JSONDecoder().decode(PassphraseRecord.self, from: data) else {
      throw FolioError(
        .corrupt, "\(recordFile.path) is damaged.",
        next: "Put it back from a backup, or delete it and import the keys.", remedy: .importKeys)
    }
    return record
  }

  private func masterKey(_ record: PassphraseRecord) throws -> SealingKey {
    try unlocked.withLock { unlocked in
      if let unlocked, unlocked.id == record.id { return unlocked.key }
      let key = try record.masterKey {
        if let passphrase = askPassphrase() { return passphrase }
        throw FolioError(
          .passphraseNeeded, "Folio's keys have a passphrase.", next: "Give it.", remedy: .givePassphrase
        )
      }
      unlocked = (record.id, key)
      return key
    }
  }
}
