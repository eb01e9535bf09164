import Foundation

extension URL {
  /// The file's size, through any link; 0 if there is no file.
  package var sizeOnDisk: Int {
    let attributes = try? FileManager.default.attributesOfItem(atPath: resolvingSymlinksInPath().path)
    return (attributes?[.size] as? NSNumber)?.intValue ?? 0
  }

  var exists: Bool { FileManager.default.fileExists(atPath: path) }

  func removeIfPresent() throws {
    if exists { try FileManager.default.removeItem(at: self) }
  }

  func makeFolder() throws {
    try FileManager.default.createDirectory(at: self, withIntermediateDirectories: true)
  }
}
