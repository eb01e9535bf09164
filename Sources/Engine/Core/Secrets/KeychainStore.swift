#if canImport(Security)
  import FolioValues
  import Foundation
  import Security

  /// The Keychain. Its items can be read by background work, and reach another device with an encrypted
  /// Finder backup, but not with an iCloud backup. Only those in `iCloud` follow that.
  package struct KeychainStore: SystemSecretStore {
    /// iCloud Keychain, which carries its items to the person's other devices. Deleting one deletes it on all of them.
    package static let iCloud: KeychainStore = KeychainStore(synchronizing: "Folio library keys")

    package var place: String { isSynchronized ? "iCloud Keychain" : "the Keychain" }
    package let isReachable: Bool = true
    private let service: String
    private let isSynchronized: Bool

    private init(synchronizing service: String) {
      self.service = service
      isSynchronized = true
    }

    package init(folder: URL) {
      isSynchronized = false
      #if os(macOS)
        service = "Folio \(folder.standardizedFileURL.path)"
      #else
        // An app's folder moves with every update, and it has only the one.
        service = "Folio"
      #endif
    }

    package func get(_ name: String) throws -> String? { try secret(query(name)) }

    package func getFromAnyFolder(_ name: String) throws -> String? {
      try secret(query(name).filter { $0.key != kSecAttrService as String })
    }

    package func set(_ secret: String, for name: String) throws {
      let value: [String: Any] = [kSecValueData as String: Data(secret.utf8)]
      if try found(SecItemUpdate(query(name) as CFDictionary, value as CFDictionary)) { return }
      var item = query(name).merging(value) { $1 }
      item[kSecAttrAccessible as String] = kSecAttrAccessibleAfterFirstUnlock
      _ = try found(SecItemAdd(item as CFDictionary, nil))
    }

    package func delete(_ name: String) throws { _ = try found(SecItemDelete(query(name) as CFDictionary)) }

    package func names() throws -> [String] {
      var all = query(nil)
      all[kSecMatchLimit as String] = kSecMatchLimitAll
      all[kSecReturnAttributes as String] = true
      var result: CFTypeRef?
      guard try found(SecItemCopyMatching(all as CFDictionary, &result)) else { return [] }
      return (result as? [[String: Any]] ?? []).compactMap { $0[kSecAttrAccount as String] as? String }.sorted()
    }

    private func query(_ name: String?) -> [String: Any] {
      var query: [String: Any] = [
        kSecClass as String: kSecClassGenericPassword, kSecAttrService as String: service,
        kSecAttrLabel as String: "Folio",
      ]
      // Without this, a query neither finds nor touches an item of iCloud Keychain.
      if isSynchronized { query[kSecAttrSynchronizable as String] = true }
      if let name { query[kSecAttrAccount as String] = name }
      return query
    }

    private func secret(_ query: [String: Any]) throws -> String? {
      var one = query
      one[kSecReturnData as String] = true
      var result: CFTypeRef?
      guard try found(SecItemCopyMatching(one as CFDictionary, &result)) else { return nil }
      return (result as? Data).map { String(decoding: $0, as: UTF8.self) }
    }

    private func found(_ status: OSStatus) throws -> Bool {
      guard status == errSecSuccess || status == errSecItemNotFound else {
        throw FolioError.keyStore(place, said: SecCopyErrorMessageString(status, nil) as String? ?? "error \(status)")
      }
      return status == errSecSuccess
    }
  }
#endif
