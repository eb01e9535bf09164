import FolioValues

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
