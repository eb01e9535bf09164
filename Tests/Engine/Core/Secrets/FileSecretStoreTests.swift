import FolioSecrets
import Foundation
import TestSupport
import Testing

@Suite struct FileSecretStoreTests {
  @Test(arguments: ["token", "../up", "Ünï/côde %41"]) func anyNameStaysInAnOwnerOnlyFile(name: String) throws {
    let scratch = try ScratchFolder()
    let store = FileSecretStore(folder: scratch["keys"])
    #expect(try store.get(name) == nil)
    try store.set("old", for: name)
    try store.set("new", for: name)
    #expect(try store.get(name) == "new")
    #expect(try store.names() == [name])
    let files = try FileManager.default.contentsOfDirectory(at: scratch["keys"], includingPropertiesForKeys: nil)
    let modes = try files.map { try FileManager.default.attributesOfItem(atPath: $0.path)[.posixPermissions] as? Int }
    #expect(modes == [0o600])
    try store.delete(name)
    try store.delete(name)
    #expect(try store.names().isEmpty)
  }
}
