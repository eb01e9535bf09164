import FolioSecrets
import Foundation
import TestSupport
import Testing

@testable import AppModel

/// An iCloud backup brings a new device the data folder, and not the Keychain. Files stand in for iCloud Keychain.
@MainActor @Suite(.serialized, .timeLimit(.minutes(40))) struct RestoreJourneyTests {
  private let cloud: ScratchFolder
  private let iCloud: FileSecretStore

  init() throws {
    cloud = try ScratchFolder()
    iCloud = FileSecretStore(folder: cloud["keychain"])
  }

  private func phoneWithADocument(agreeing: Bool) async throws -> Phone {
    let phone = try await Phone(iCloud: iCloud)
    try await phone.add("The kettle is descaled with citric acid.", as: "kettle.txt")
    #expect(try iCloud.names().isEmpty)
    let offer = try await phone.replying(agreeing ? "" : nil) {}
    #expect(offer.title.contains("iCloud Keychain"))
    try await phone.until { try iCloud.names().count == (agreeing ? 1 : 0) }
    return phone
  }

  @Test func withConsentEveryLibraryOpensOnANewDeviceThoughItsKeyComesLate() async throws {
    let old = try await phoneWithADocument(agreeing: true)
    try await old.replying("Other") { try await old.session.libraries.create() }
    let arriving = FileSecretStore(folder: cloud["arriving"])
    let new = try await Phone(iCloud: arriving, in: old.backup(withKeys: false))
    let libraries = try new.session.libraries
    #expect(libraries.loading.problem?.code == .missingKey)

    try FileManager.default.copyItem(at: cloud["keychain"], to: cloud["arriving"])
    await new.app.becomeActive()
    #expect(libraries.activeName == "Other")
    #expect(libraries.current != nil)
    #expect(libraries.all.map(\.documents) == [1, 0])
    #expect(libraries.all.allSatisfy { $0.problem == nil })
  }

  @Test func withoutConsentNoKeyLeavesAndAnExportedFileOpensTheLibrary() async throws {
    let old = try await phoneWithADocument(agreeing: false)
    try await old.add("The oven is cleaned with soda.", as: "oven.txt")
    await old.app.becomeActive()
    try await old.session.libraries.keys.export(into: cloud.url)
    #expect(try iCloud.names().isEmpty)
    #expect(old.app.dialogs.current == nil)

    let new = try await Phone(iCloud: iCloud, in: old.backup(withKeys: false))
    #expect(try new.session.libraries.current == nil)
    let file = try #require(FileManager.default.contentsOfDirectory(atPath: cloud.url.path).first)
    try await new.session.libraries.keys.importKeys(from: cloud[file])
    #expect(try new.library.shelf.documents.count == 2)
  }

  @Test func copiesGoWithTheirLibraryTheSwitchOrEverythingButAnotherDevicesStay() async throws {
    let phone = try await phoneWithADocument(agreeing: true)
    let libraries = try phone.session.libraries
    try iCloud.set("another device's", for: "library-0")
    try await phone.replying("Other") { await libraries.create() }
    #expect(try iCloud.names().count == 3)
    try await phone.replying("") { await libraries.delete(libraries.all[1]) }
    #expect(try iCloud.names().count == 2)
    try await phone.replying("", to: libraries.keys.toggle)
    #expect(try iCloud.names() == ["library-0"])
    #expect(!libraries.keys.isOn)
    try await phone.replying("", to: libraries.keys.toggle)
    #expect(try iCloud.names().count == 2)
    try await phone.replying("", to: phone.app.eraseEverything)
    #expect(try iCloud.names() == ["library-0"])
    #expect(try !phone.session.libraries.keys.isOn)
  }
}
