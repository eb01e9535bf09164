#if os(Linux)
  import FolioValues
  import CSecretService
  import FolioCore
  import Foundation

  /// The desktop's keyring, such as GNOME Keyring or KWallet, through libsecret.
  package final class SecretServiceStore: SystemSecretStore {
    private typealias Service = UnsafeMutablePointer<SecretService>
    private typealias Cancellable = UnsafeMutablePointer<GCancellable>?
    private typealias Failure = UnsafeMutablePointer<UnsafeMutablePointer<GError>?>

    /// A service that is there answers in milliseconds, but a person may have to type a password for it.
    private static let connectingTime: DispatchTimeInterval = .seconds(3)
    private static let promptTime: DispatchTimeInterval = .seconds(120)

    package let place: String = "the Secret Service"
    private let folder: String
    /// The outer nil means that no connection has been tried.
    private let connection: Locked<Service??> = Locked(nil)

    /// Nil where there is no session bus: asked for one, D-Bus would try to start it.
    package init?(folder: URL, environment: [String: String]) {
      let hasSocket = environment["XDG_RUNTIME_DIR"].map { access("\($0)/bus", F_OK) == 0 } ?? false
      guard hasSocket || !environment["DBUS_SESSION_BUS_ADDRESS", default: ""].isEmpty else { return nil }
      self.folder = folder.standardizedFileURL.path
    }

    deinit { connection.withLock { if let service = $0 ?? nil { g_object_unref(service) } } }

    package var isReachable: Bool { service != nil }

    package func get(_ name: String) throws -> String? { try secret(["folder": folder, "name": name]) }

    package func getFromAnyFolder(_ name: String) throws -> String? { try secret(["name": name]) }

    package func set(_ secret: String, for name: String) throws {
      let value = secret_value_new(secret, -1, "text/plain")
      defer { secret_value_unref(UnsafeMutableRawPointer(value)) }
      try withAttributes(["folder": folder, "name": name]) { attributes in
        _ = try call { secret_service_store_sync(service, nil, attributes, "default", "Folio: \(name)", value, $0, $1) }
      }
      guard try get(name) == secret else { throw FolioError.keyStore(place, said: "it did not keep the secret") }
    }

    package func delete(_ name: String) throws {
      _ = try items(["folder": folder, "name": name]) { item in try call { secret_item_delete_sync(item, $0, $1) } }
    }

    package func names() throws -> [String] {
      try items(["folder": folder]) { item in
        let attributes = secret_item_get_attributes(item)
        defer { g_hash_table_unref(attributes) }
        return g_hash_table_lookup(attributes, "name").map { String(cString: $0.assumingMemoryBound(to: CChar.self)) }
      }.compactMap { $0 }.sorted()
    }

    private var service: Service? {
      connection.withLock { connection in
        if let known = connection { return known }
        // Any failure here means the same: there is no keyring to use.
        let opened = try? call(within: Self.connectingTime) {
          secret_service_get_sync(SECRET_SERVICE_OPEN_SESSION, $0, $1)
        }
        connection = .some(opened)
        return opened
      }
    }

    private func secret(_ wanted: [String: String]) throws -> String? {
      try items(wanted) { item in
        guard let value = secret_item_get_secret(item) else { throw FolioError.keyStore(place, said: "it is locked") }
        defer { secret_value_unref(UnsafeMutableRawPointer(value)) }
        return secret_value_get_text(value).map { String(cString: $0) }
      }.first ?? nil
    }

    private func items<Value>(_ wanted: [String: String], _ read: (UnsafeMutablePointer<SecretItem>) throws -> Value)
      throws -> [Value]
    {
      let flags = SecretSearchFlags(
        SECRET_SEARCH_ALL.rawValue | SECRET_SEARCH_UNLOCK.rawValue | SECRET_SEARCH_LOAD_SECRETS.rawValue)
      let list = try withAttributes(wanted) { attributes in
        try call { secret_service_search_sync(service, nil, attributes, flags, $0, $1) }
      }
      defer { g_list_free_full(list) { g_object_unref($0) } }
      guard let list else { return [] }
      return try sequence(first: list) { $0.pointee.next }.map {
        try read($0.pointee.data.assumingMemoryBound(to: SecretItem.self))
      }
    }

    private func withAttributes<Value>(_ attributes: [String: String], _ body: (OpaquePointer?) throws -> Value)
      rethrows -> Value
    {
      let table = g_hash_table_new_full({ g_str_hash($0) }, { g_str_equal($0, $1) }, { g_free($0) }, { g_free($0) })
      defer { g_hash_table_unref(table) }
      for (name, value) in attributes.merging(["application": "folio"], uniquingKeysWith: { $1 }) {
        g_hash_table_insert(table, strdup(name), strdup(value))
      }
      return try body(table)
    }

    private func call<Value>(within time: DispatchTimeInterval = promptTime, _ body: (Cancellable, Failure) -> Value)
      throws -> Value
    {
      let deadline = Deadline()
      DispatchQueue.global().asyncAfter(deadline: .now() + time) { [weak deadline] in deadline?.expire() }
      var failure: UnsafeMutablePointer<GError>?
      let value = withExtendedLifetime(deadline) { body(deadline.cancellable, &failure) }
      guard let failure else { return value }
      defer { g_error_free(failure) }
      throw FolioError.keyStore(place, said: String(cString: failure.pointee.message))
    }
  }

  /// A GCancellable may be cancelled from any thread.
  private final class Deadline: @unchecked Sendable {
    let cancellable: UnsafeMutablePointer<GCancellable>? = g_cancellable_new()

    deinit { g_object_unref(cancellable) }

    func expire() { g_cancellable_cancel(cancellable) }
  }
#endif
