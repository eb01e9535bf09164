/// Keeps library keys and service tokens by name. Any text is a valid name. Calls may block briefly.
package protocol SecretStore: Sendable {
  /// Where the secrets are, as `doctor` says it.
  var place: String { get }

  /// Nil means that there is no such secret; a store that cannot be read throws.
  func get(_ name: String) throws -> String?

  /// Returns once the secret would survive a crash.
  func set(_ secret: String, for name: String) throws

  /// Deleting a secret that is not there is no failure.
  func delete(_ name: String) throws

  func names() throws -> [String]
}

/// The system's own store. Each data folder has its own secrets there, so that erasing one leaves the others whole.
package protocol SystemSecretStore: SecretStore {
  /// False where there is none to talk to, as over SSH.
  var isReachable: Bool { get }

  /// What any data folder keeps under the name, for one that has been moved or copied.
  func getFromAnyFolder(_ name: String) throws -> String?
}
