import FolioCore
import FolioFormats
import FolioStore
import FolioValues

extension IndexingRun {
  /// Copies a file in, unless the library has it. Gives nil when there is no more to do for it.
  func admit(_ path: SourcePath, order: IndexingRequest) async throws -> Job? {
    do {
      if let job = try await copy(path, order: order) { return job }
    } catch {
      try Task.checkCancellation()
      // This throws, and so ends the run, when the fault is the library's own.
      _ = try await offload { [file] _ in try file.document(id: "") }
      report.withLock { $0.failed.append(AddReport.Failure(file: path.shown, error: FolioError(error))) }
    }
    meter.finish(nil)
    return nil
  }

  private func copy(_ path: SourcePath, order: IndexingRequest) async throws -> Job? {
    let (source, arrival) = try await offload { [indexer] stop in
      let source = try SourceFile(path, limits: indexer.reader.limits, order: order)
      return (source, try source.arrival(stop: stop))
    }
    if order.replaces == nil, let first = named.withLock({ $0[arrival.hash] }) {
      skip(
        path, "It has the same content as \(first.path).",
        try await offload { [file] _ in try file.document(id: first.id) })
      return nil
    }
    while true {
      let result = try await offload { [self] stop in
        let result = try source.copy(arrival, to: file, order: order, stop: stop) {
          meter.report(.copying, id: arrival.id, name: path.name, done: $0, of: source.size)
        }
        if case .copied(let id) = result { fresh.withLock { _ = $0.insert(id) } }
        return result
      }
      switch result {
      case .copied(let id), .alreadyThere(let id):
        named.withLock { $0[arrival.hash] = (path.shown, id) }
        return try await offload { [self] _ in try job(for: id, from: path, order: order) }
      case .inTransit(let key):
        // Once its lease is free, the other copy is whole, or gone, or was abandoned.
        let lease = try await file.lease(key)
        defer { lease.release() }
        try await offload { [file] in try file.discard(unfinished: key, stop: $0) }
      }
    }
  }

  private func job(for id: String, from path: SourcePath, order: IndexingRequest) throws -> Job? {
    guard let document = try file.document(id: id) else { throw FolioError.documentRemoved }
    if fresh.withLock({ $0.contains(id) }) { return Job(document, file: path.shown, isFresh: true) }
    // Naming another encoding is how a text that was misread is put right.
    let isRecoded = try !document.hasPageImages && order.encoding != nil && order.encoding != file.encoding(of: id)
    // A language that a scan lacked may have been installed since.
    let rereads = isRecoded || document.omissions.contains { $0.kind == .language }
    guard document.isAskable, !rereads, try !file.pendingEditions().contains(where: { $0.id == id }) else {
      try file.queue([id], order: order, rereading: rereads)
      return Job(document, file: path.shown, isFresh: false)
    }
    let retagged = order.tags.contains { document.tags[$0.key] != $0.value }
    if retagged { try file.edit(id, tags: order.tags) }
    let reason = "It is already in the library" + (document.name == path.name ? "." : ", as \(document.name).")
    skip(path, reason + (retagged ? " Its tags were set." : ""), try file.document(id: id))
    return nil
  }

  private func skip(_ path: SourcePath, _ reason: String, _ document: Document?) {
    report.withLock { $0.skipped.append(AddReport.Skipped(file: path.shown, reason: reason, document: document)) }
  }
}
