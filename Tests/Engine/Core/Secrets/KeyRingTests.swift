import FolioCore
import FolioSecrets
import FolioValues
import Foundation
import TestSupport
import Testing

/// A system store that can be out of reach or refuse. Tests/EndToEnd/keyring.sh uses a real one.
private struct FaultyStore: SystemSecretStore {
  let files: FileSecretStore
  var isReachable: Bool = true
  var isLocked: Bool = false
  /// Called before each write, which it may stop as a kill would.
  var beforeWrite: @Sendable () throws -> Void = {}
  let place: String = "the keyring"

  private func unlocked() throws -> FileSecretStore {
    if isLocked { throw FolioError(.keyStoreLocked, "Locked.", next: "Unlock it.") }
    return files
  }

  func get(_ name: String) throws -> String? { try unlocked().get(name) }
  func getFromAnyFolder(_ name: String) throws -> String? { try get(name) }
  func set(_ secret: String, for name: String) throws {
    try beforeWrite()
    try unlocked().set(secret, for: name)
  }
  func delete(_ name: String) throws { try unlocked().delete(name) }
  func names() throws -> [String] { try unlocked().names() }
}

@Suite struct KeyRingTests {
  private let scratch: ScratchFolder
  private let files: FileSecretStore
  private let keyring: FileSecretStore

  init() throws {
    scratch = try ScratchFolder()
    (files, keyring) = (FileSecretStore(folder: scratch["keys"]), FileSecretStore(folder: scratch["keyring"]))
  }

  private func ring(
    _ passphrase: String? = nil, system: FaultyStore? = nil,
    choosing protection: KeyRing.Protection? = .fileOnly(isLasting: false)
  ) -> KeyRing {
    KeyRing(
      store: LayeredSecretStore(files: files, system: system), recordFile: scratch["passphrase.json"], rounds: 10,
      askPassphrase: { passphrase }, chooseProtection: { protection })
  }

  @Test func passphraseSealsOldAndNewSecrets() throws {
    try ring().set("old secret", for: "old")
    try ring().setPassphrase("one")
    try ring("one").set("new secret", for: "new")
    for name in ["old", "new"] {
      #expect(try files.get(name)?.contains("secret") == false)
      #expect(try ring("one").get(name) == "\(name) secret")
    }
    #expect(#expect(throws: FolioError.self) { try ring().get("old") }?.code == .passphraseNeeded)
    #expect(#expect(throws: FolioError.self) { try ring("two").get("old") }?.code == .wrongPassphrase)
    #expect(try ring().get("absent") == nil)
  }

  @Test func passphraseChangesAndGoesOnlyWithThePresentOne() throws {
    try ring().set("secret", for: "key")
    try ring().setPassphrase("one")
    #expect(throws: FolioError.self) { try ring("guess").setPassphrase("two") }
    try ring("one").setPassphrase("two")
    #expect(throws: FolioError.self) { try ring("one").get("key") }
    try ring("two").setPassphrase(nil)
    #expect(try files.get("key") == "secret")
    #expect(try !ring().hasPassphrase())
  }

  @Test func secretOutOfReachSurvivesSettingAndRemovingThePassphrase() throws {
    let (desktop, remote) = (FaultyStore(files: keyring), FaultyStore(files: keyring, isReachable: false))
    try ring(system: desktop).set("secret", for: "key")
    #expect(try files.names().isEmpty)
    try ring(system: remote).setPassphrase("one")
    #expect(try ring("one", system: desktop).get("key") == "secret")
    #expect(try keyring.get("key") != "secret")
    try ring("one", system: remote).setPassphrase(nil)
    #expect(try ring(system: desktop).get("key") == "secret")
  }

  @Test func lockedKeyringIsNeverTakenForAMissingKey() throws {
    try keyring.set("secret", for: "key")
    let locked = ring(system: FaultyStore(files: keyring, isLocked: true))
    #expect(#expect(throws: FolioError.self) { try locked.get("key") }?.code == .keyStoreLocked)
  }

  @Test func lockedKeyringSendsNoKeyToAFile() throws {
    let locked = ring(system: FaultyStore(files: keyring, isLocked: true))
    #expect(#expect(throws: FolioError.self) { try locked.set("secret", for: "key") }?.code == .keyStoreLocked)
    #expect(try files.names().isEmpty)
  }

  @Test func withNoKeyringNothingIsWrittenInTheClearUnasked() throws {
    #expect(
      #expect(throws: FolioError.self) { try ring(choosing: nil).set("secret", for: "key") }?.code == .consentNeeded)
    #expect(try files.names().isEmpty)
    try ring(choosing: .passphrase("one")).set("secret", for: "key")
    #expect(try files.get("key")?.contains("secret") == false)
    #expect(try ring("one", choosing: nil).get("key") == "secret")
  }

  @Test(arguments: [false, true]) func theChoiceOfPlainFilesIsAskedAgainUnlessItIsLasting(isLasting: Bool) throws {
    try ring(choosing: .fileOnly(isLasting: isLasting)).set("first", for: "one")
    #expect(((try? ring(choosing: nil).set("second", for: "two")) != nil) == isLasting)
    #expect(try ring(choosing: nil).get("one") == "first")
  }

  @Test(arguments: [["two"], [nil, "two"], ["one"]] as [[String?]])
  func anOldRecordWithItsPassphraseOpensNoKeyOfToday(changes: [String?]) throws {
    try ring(choosing: .passphrase("one")).set("early", for: "early")
    let oldRecord = try Data(contentsOf: scratch["passphrase.json"])
    let owner = ring("one")
    for passphrase in changes { try owner.setPassphrase(passphrase) }
    try owner.set("late", for: "late")
    #expect(try owner.get("early") == "early")

    try oldRecord.write(to: scratch["passphrase.json"])
    for name in ["early", "late"] {
      #expect(#expect(throws: FolioError.self) { try ring("one").get(name) }?.code == .wrongPassphrase)
    }
  }

  @Test(arguments: 0..<3) func aChangeThatWasCutShortIsFinishedWithoutThePassphrase(writes: Int) throws {
    let names = ["a", "b", "c"]
    for name in names { try keyring.set("secret \(name)", for: name) }
    let left = Locked(writes)
    let dying = FaultyStore(files: keyring) {
      guard
        left.withLock({
          $0 -= 1
          return $0 >= 0
        })
      else { throw CancellationError() }
    }
    #expect(throws: CancellationError.self) { try ring(system: dying).setPassphrase("one") }
    try scratch.write("a master key in the clear", to: ".passphrase.json.draft-1")

    try ring(system: FaultyStore(files: keyring)).finishInterruptedChange()
    #expect(try AtomicFile.drafts(of: scratch["passphrase.json"]).isEmpty)
    for name in names {
      #expect(try keyring.get(name)?.contains("secret") == false)
      #expect(try ring("one", system: FaultyStore(files: keyring)).get(name) == "secret \(name)")
    }
  }
}
