/// What one sync did.
public struct SyncReport: Sendable, Hashable {
  /// The changes made here since the last sync.
  public package(set) var sent: Int = 0
  /// The changes taken from other devices.
  public package(set) var received: Int = 0
  /// The other devices whose files were read.
  public package(set) var devices: Int = 0
  /// Documents that only other devices have. What belongs to one arrives once the same file is added here.
  public package(set) var missingDocuments: Int = 0
  /// Files that have not arrived whole. The next sync tries them again.
  public package(set) var incompleteFiles: Int = 0
  /// Files that a newer Folio wrote, which this one cannot read.
  public package(set) var newerFiles: Int = 0

  package init(
    sent: Int = 0, received: Int = 0, devices: Int = 0, missingDocuments: Int = 0, incompleteFiles: Int = 0,
    newerFiles: Int = 0
  ) {
    self.sent = sent
    self.received = received
    self.devices = devices
    self.missingDocuments = missingDocuments
    self.incompleteFiles = incompleteFiles
    self.newerFiles = newerFiles
  }
}
