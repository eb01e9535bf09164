import Foundation

/// A value behind a lock. The standard library's `Mutex` needs iOS 18.
package final class Locked<Value>: @unchecked Sendable {
  private let lock: NSLock = NSLock()
  private var value: Value

  package init(_ value: Value) { self.value = value }

  package func withLock<Result>(_ body: (inout Value) throws -> Result) rethrows -> Result {
    lock.lock()
    defer { lock.unlock() }
    return try body(&value)
  }
}
