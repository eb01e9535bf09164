import Foundation

/// On Apple's systems, what `FileHandle` reads stays in memory until its pool is drained.
package func releasingTemporaries<Value>(_ work: () throws -> Value) rethrows -> Value {
  #if canImport(ObjectiveC)
    try autoreleasepool(invoking: work)
  #else
    try work()
  #endif
}
