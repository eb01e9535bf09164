import FolioCore
import FolioKit

let libraryCheck: Check = Check(topic: "Library") { context in
  let libraries =
    if let name = context[.library] { [try await context.folio.summary(ofLibrary: name)] } else {
      try await context.folio.libraries()
    }
  var findings: [Finding] = []
  for summary in libraries {
    context.console.progress("Checking \(summary.name)")
    do {
      findings += try await examine(summary, in: context.folio)
    } catch let error as FolioError {
      findings.append(
        Finding(
          .problem, "Library",
          error.cause.contains(summary.name) ? error.message : "“\(summary.name)”: \(error.message)"))
    }
  }
  return findings
}

private func examine(_ summary: LibrarySummary, in folio: Folio) async throws -> [Finding] {
  let library = try await folio.library(named: summary.id)
  let name = "“\(summary.name)”"
  guard !summary.lacksName else {
    let advice = "`folio library rename \(summary.id) NAME` gives it one again."
    return [Finding(.problem, "Library", "The record with the name of \(name) is missing or damaged. \(advice)")]
  }
  let faults = try await library.faults()
  guard faults.isEmpty else {
    let advice = "`folio doctor --rebuild` makes it again from its stored originals."
    return [Finding(.problem, "Library", "\(name): \(faults.prefix(5).joined(separator: " ")) \(advice)")]
  }
  let (keyPlace, usualPlace) = try await offload { _ in (try folio.placeOfKey(of: library), folio.secrets.place) }
  let contents = "\(summary.documents.counted("document")), \(summary.size.asFileSize)"
  var findings = [
    Finding(
      .ok, "Library", "\(name) is sound: \(contents)" + (keyPlace == usualPlace ? "" : "; its key is in \(keyPlace)"))
  ]
  let unfinished = try await library.unfinishedDocuments()
  let failed = unfinished.count { $0.state == .failed }
  if unfinished.count > failed {
    let count = (unfinished.count - failed).counted("document")
    findings.append(Finding(.warning, "Library", "\(name) has \(count) not fully indexed. Run `folio resume`."))
  }
  if failed > 0 {
    findings.append(
      Finding(.warning, "Library", "\(name) has \(failed.counted("document")) that failed. `folio list` says why."))
  }
  return findings
}

extension Context {
  /// Reads a sound library again where it is. A damaged one is first moved into a new file.
  func rebuildLibrary(quick: Bool) async throws {
    console.progress("Checking the library")
    let library = if let sound = try await soundLibrary() { sound } else { try await salvagedLibrary() }
    try show(await indexing { try await library.rebuild(quick: quick, progress: $0) }, verb: "Rebuilt")
  }

  private func soundLibrary() async throws -> Library? {
    do {
      let library = try await library()
      return try await library.faults().isEmpty ? library : nil
    } catch let error as FolioError where error.remedy == .rebuildLibrary {
      return nil
    }
  }

  private func salvagedLibrary() async throws -> Library {
    let salvage = try await folio.salvageLibrary(named: self[.library])
    console.note(
      "The library was damaged. What can be read is in a new one; the old one is kept as “\(salvage.damagedName)”.")
    for lost in salvage.lost { console.note(Text("Could not be read: \(lost)", .failure).oneLine) }
    if salvage.lost.isEmpty { console.note("Nothing was lost.") } else { markFailed() }
    return keeping(salvage.library)
  }
}
