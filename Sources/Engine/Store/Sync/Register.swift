import Foundation

/// What the devices have said of one fact: every version that no later one has replaced. Merging two registers is
/// commutative, associative and idempotent, so files may arrive in any order and any number of times.
struct Register: Sendable, Equatable, Codable {
  struct Version: Sendable, Hashable, Codable {
    /// A version vector: for each device, its latest change that the writer had seen.
    let seen: [String: Int]
    /// Nil is a deletion.
    let fact: SyncRecord?

    /// Orders versions that were written without sight of each other. It decides nothing else.
    var time: Int { seen.values.max() ?? 0 }

    func replaces(_ other: Version) -> Bool {
      seen != other.seen && other.seen.allSatisfy { seen[$0.key] ?? .min >= $0.value }
    }
  }

  private(set) var versions: Set<Version> = []

  /// The count never falls below the clock, so a device that was restored from a backup does not use one again.
  mutating func write(_ fact: SyncRecord?, on device: String, at date: Date) {
    var seen = versions.reduce(into: [String: Int]()) { $0.merge($1.seen, uniquingKeysWith: max) }
    let milliseconds = Int(exactly: (date.timeIntervalSince1970 * 1000).rounded()) ?? 0
    seen[device] = max(min(seen[device] ?? 0, .max - 1) + 1, milliseconds)
    versions = [Version(seen: seen, fact: fact)]
  }

  mutating func merge(_ other: Register) {
    let all = versions.union(other.versions)
    versions = all.filter { version in !all.contains { $0.replaces(version) } }
  }
}
