import Foundation

#if canImport(Darwin)
  /// Coordination makes iCloud Drive, Dropbox and the like download a file before it is read, and upload it after it is
  /// written. Blocks.
  package func coordinating<Value>(_ file: URL, writing: Bool, _ work: (URL) throws -> Value) throws -> Value {
    var failure: NSError?
    var result: Result<Value, any Error>?
    if writing {
      NSFileCoordinator().coordinate(writingItemAt: file, options: .forReplacing, error: &failure) { url in
        result = Result { try work(url) }
      }
    } else {
      NSFileCoordinator().coordinate(readingItemAt: file, options: [], error: &failure) { url in
        result = Result { try work(url) }
      }
    }
    if let result { return try result.get() }
    throw failure ?? CocoaError(.fileReadUnknown) as NSError
  }
#else
  package func coordinating<Value>(_ file: URL, writing: Bool, _ work: (URL) throws -> Value) throws -> Value {
    try work(file)
  }
#endif
