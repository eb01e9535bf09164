import FolioCore
import FolioValues
import Foundation

/// The folder of installed models. A model is put together under `.partial` and then renamed into place, so one
/// that is listed is whole.
package struct ModelFolder: Sendable {
  private static let manifest: String = "model.json"

  package let url: URL

  package init(_ url: URL) { self.url = url }

  package func location(of model: InstalledModel) -> URL { url.appendingPathComponent(model.id) }

  package func files(of model: InstalledModel) -> [URL] {
    model.files.map { location(of: model).appendingPathComponent($0.path) }
  }

  package func installed() throws -> [InstalledModel] {
    guard url.exists else { return [] }
    return try FileManager.default.contentsOfDirectory(atPath: url.path).compactMap(model(id:))
      .sorted { ($1.kind.rawValue, $0.name) < ($0.kind.rawValue, $1.name) }
  }

  /// Nil also for a folder without a readable manifest: installing the model again replaces it.
  func model(id: String) -> InstalledModel? {
    guard let data = try? Data(contentsOf: url.appendingPathComponent("\(id)/\(Self.manifest)")),
      var model = try? JSONDecoder().decode(InstalledModel.self, from: data)
    else { return nil }
    model.id = id
    return model
  }

  /// A folder name that differs for each source, also where the file system ignores case.
  static func id(for parts: String...) -> String {
    let text = parts.joined(separator: "/").lowercased().replacingOccurrences(of: "/", with: "--")
    let safe = text.unicodeScalars.map {
      $0.isASCII && ($0.properties.isAlphabetic || "0123456789.-_".unicodeScalars.contains($0)) ? Character($0) : "_"
    }
    return String(String(safe).drop { $0 == "." }.suffix(200))
  }

  var partials: URL { url.appendingPathComponent(".partial") }

  func staging(for id: String) -> URL { partials.appendingPathComponent(id) }

  func lock(_ id: String, whileWaiting: () -> Void = {}) async throws -> FileLock {
    let file = url.appendingPathComponent(".locks/\(id)")
    if let lock = try FileLock(trying: file) { return lock }
    whileWaiting()
    return try await FileLock.acquire(file)
  }

  /// Moves a staged model into place. The caller holds its lock.
  func commit(_ model: InstalledModel) throws -> InstalledModel {
    var model = model
    let taken = Set(try installed().filter { $0.id != model.id }.map(\.name))
    if taken.contains(model.name) { model.name = model.id }
    let staging = staging(for: model.id)
    for name in try FileManager.default.contentsOfDirectory(atPath: staging.path)
    where !model.files.contains(where: { $0.path == name || $0.path.hasPrefix("\(name)/") }) {
      try FileManager.default.removeItem(at: staging.appendingPathComponent(name))
    }
    let encoder = JSONEncoder()
    encoder.outputFormatting = [.prettyPrinted, .sortedKeys, .withoutEscapingSlashes]
    try encoder.encode(model).write(to: staging.appendingPathComponent(Self.manifest))
    for path in model.files.map(\.path) + [Self.manifest] {
      try FileHandle(forReadingFrom: staging.appendingPathComponent(path)).synchronize()
    }
    try location(of: model).removeIfPresent()
    try FileManager.default.moveItem(at: staging, to: location(of: model))
    return model
  }

  /// Unlists a model in one step and then deletes its files.
  package func remove(id: String) async throws {
    let lock = try await lock(id)
    defer { lock.release() }
    let location = url.appendingPathComponent(id)
    try partials.makeFolder()
    try staging(for: id).removeIfPresent()
    if location.exists { try FileManager.default.moveItem(at: location, to: staging(for: id)) }
    try staging(for: id).removeIfPresent()
  }

  /// The files that no longer have the checksum they were installed with.
  package func damagedFiles(of model: InstalledModel) async throws -> [String] {
    var damaged: [String] = []
    for (file, url) in zip(model.files, files(of: model)) where url.exists || !model.canLack(file) {
      if try await !url.exists ? true : FileDigests(of: url).sha256 != file.sha256 { damaged.append(file.path) }
    }
    return damaged
  }

  package static func freeSpace(at url: URL) throws -> Int {
    #if canImport(Darwin)
      // This counts what the system would purge to make room.
      let values = try url.resourceValues(forKeys: [.volumeAvailableCapacityForImportantUsageKey])
      if let free = values.volumeAvailableCapacityForImportantUsage, free > 0 { return Int(free) }
    #endif
    return (try FileManager.default.attributesOfFileSystem(forPath: url.path)[.systemFreeSize] as? NSNumber)?.intValue
      ?? .max
  }
}
