import FolioCore
import FolioValues
import Foundation

/// One round of sync: note what changed here, merge the folder's files, and publish the result.
package struct Synchronizer {
  private let file: LibraryFile
  private let code: SyncCode
  private let device: String
  /// Who makes changes here. A library restored from a backup has the old device's name, but is another file. Without
  /// that in the name, an edit on one of the two would seem to replace the other's.
  private let writer: String
  private let folder: SharedFolder

  package init(file: LibraryFile, membership: SyncMembership) throws {
    self.file = file
    code = try SyncCode(membership.code)
    device = membership.device
    let fileNumber = try FileManager.default.attributesOfItem(atPath: file.url.path)[.systemFileNumber]
    writer = "\(device)-\((fileNumber as? NSNumber)?.uint64Value ?? 0)"
    folder = try SharedFolder(root: URL(fileURLWithPath: membership.folder, isDirectory: true), group: code.group)
  }

  /// Blocks. A stop at any point loses nothing, since the next round publishes whatever the library then knows.
  package func run(at date: Date, stop: StopSignal) throws -> SyncReport {
    // Without the lock, the older of two rounds at once could be the last to write.
    try FileLock.holding(file.url.appendingPathExtension("sync-lock")) {
      var report = SyncReport()
      let (arrived, published) = try gather(&report, stop: stop)
      let known = try file.withLedger { try reconcile($0, with: arrived, at: date, report: &report) }
      if known != published { try folder.write(known.sealed(with: code), to: folder.file(of: device)) }
      try file.noteSync(at: date)
      return report
    }
  }

  /// This device's own file counts too: after a restore from a backup it knows more than the library does.
  private func gather(_ report: inout SyncReport, stop: StopSignal) throws -> (all: SyncFile, own: SyncFile?) {
    var (all, own): (SyncFile, SyncFile?) = (SyncFile(), nil)
    for url in try folder.files() {
      try stop.check()
      let isOwn = url == folder.file(of: device)
      switch folder.read(url).map({ SyncFile.open($0, with: code) }) ?? .unreadable {
      case .whole(let snapshot):
        for (key, register) in snapshot.registers { all.registers[key, default: Register()].merge(register) }
        if isOwn { own = snapshot } else { report.devices += 1 }
      case .unreadable: report.incompleteFiles += isOwn ? 0 : 1
      case .newerFormat: report.newerFiles += 1
      }
    }
    return (all, own)
  }

  private func reconcile(_ ledger: SyncLedger, with arrived: SyncFile, at date: Date, report: inout SyncReport) throws
    -> SyncFile
  {
    let (records, facts) = (try ledger.records(), try ledger.facts())
    let stored = try records.mapValues { try JSONDecoder().decode(Register.self, from: Data($0.versions.utf8)) }
    var known: [SyncRecord.Key: Register] = [:]
    for key in Set(records.keys).union(facts.keys).union(arrived.registers.keys)
    where key.documents.allSatisfy(ledger.has) {
      var register = stored[key] ?? Register()
      // Before the merge, so that a change made here never leases to have seen what is only now arriving.
      if facts[key]?.mark != records[key]?.mark, facts[key]?.isFromFile != true {
        register.write(facts[key]?.fact, on: writer, at: date)
        report.sent += 1
      }
      let before = register
      register.merge(arrived.registers[key] ?? Register())
      if register != before, case let fact = try register.resolved(as: key.kind), fact != facts[key]?.fact {
        try ledger.apply(fact, for: key)
        report.received += 1
      }
      known[key] = register
    }
    let current = report.received > 0 ? try ledger.facts() : facts
    for (key, register) in known where register != stored[key] || current[key]?.mark != records[key]?.mark {
      let versions = String(decoding: try JSONEncoder().encode(register), as: UTF8.self)
      try ledger.save(SyncLedger.Record(versions: versions, mark: current[key]?.mark), for: key)
    }
    report.missingDocuments = Set(arrived.registers.keys.flatMap(\.documents)).count { !ledger.has(document: $0) }
    return SyncFile(registers: known.filter { !$0.value.versions.isEmpty })
  }
}
