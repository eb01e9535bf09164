import FolioCore

/// What one sync did.
public struct SyncReport: Sendable, Hashable {
  /// The changes made here since the last sync.
  public internal(set) var sent: Int = 0
  /// The changes taken from other devices.
  public internal(set) var received: Int = 0
  /// The other devices whose files were read.
  public internal(set) var devices: Int = 0
  /// Documents that only other devices have. What belongs to one arrives once the same file is added here.
  public internal(set) var missingDocuments: Int = 0
  /// Files that have not arrived whole. The next sync tries them again.
  public internal(set) var incompleteFiles: Int = 0
  /// Files that a newer Folio wrote, which this one cannot read.
  public internal(set) var newerFiles: Int = 0
}

extension SyncReport {
  package var sentences: [String] {
    let others =
      devices == 0 ? "No other device's file is in the folder yet." : "Read \(devices.counted("other device"))."
    let remarks = [
      (missingDocuments, "Add the same files here to get the rest: \(missingDocuments.counted("document")) missing."),
      (incompleteFiles, "\(incompleteFiles.counted("file")) had not arrived whole. Sync again later."),
      (newerFiles, "\(newerFiles.counted("file")) came from a newer Folio. Update this one."),
    ]
    return ["Sent \(sent.counted("change")) and received \(received). \(others)"] + remarks.filter { $0.0 > 0 }.map(\.1)
  }
}
