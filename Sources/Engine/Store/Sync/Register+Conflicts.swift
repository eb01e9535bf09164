import Foundation

extension Register {
  /// The one fact that every device shows for these versions. A conflict loses no note and reveals no page.
  func resolved(as kind: SyncRecord.Key.Kind) throws -> SyncRecord? {
    guard versions.count > 1 else { return versions.first?.fact }
    let encoder = JSONEncoder()
    encoder.outputFormatting = .sortedKeys
    let facts = try versions.map { (time: $0.time, text: try encoder.encode($0.fact).base64EncodedString(), $0.fact) }
      .sorted { ($0.time, $0.text) < ($1.time, $1.text) }.compactMap(\.2)
    switch kind {
    case .title, .author, .tag: return facts.last
    case .position: return facts.min { $0.shareRead < $1.shareRead }
    case .highlight: return Self.joiningNotes(of: facts)
    case .history: return facts.count < versions.count ? nil : facts.last
    }
  }

  private static func joiningNotes(of facts: [SyncRecord]) -> SyncRecord? {
    guard case .highlight(let page, let quote, let before, _, let changed) = facts.last else { return nil }
    var notes: [String] = []
    for case .highlight(_, _, _, let note, _) in facts where !note.isEmpty && !notes.contains(note) {
      notes.append(note)
    }
    return .highlight(page: page, quote: quote, before: before, note: notes.joined(separator: "\n\n"), changed: changed)
  }
}

extension SyncRecord {
  fileprivate var shareRead: Double {
    guard case .position(let page, _) = self else { return 1 }
    return Double(page.number) / Double(max(page.count, 1))
  }
}
