import FolioCore
import Foundation

/// A document's bytes in one piece, for PDFKit, which takes no stream. Whoever keeps one spares each later reading
/// the decryption of the whole file.
package struct WholeFile: ByteSource {
  let data: Data

  package init(_ source: any ByteSource, stop: StopSignal) throws {
    if let whole = source as? WholeFile {
      data = whole.data
      return
    }
    #if os(iOS)
      // iOS has no swap, and ends an app that holds too much. It encrypts each file with a key of its own.
      if source.count > ProcessInfo.processInfo.physicalMemory / 32 {
        data = try source.mapped(in: .temporaryDirectory, stop: stop)
        return
      }
    #endif
    data = try source.inMemory(stop: stop)
  }

  package var count: Int { data.count }

  package func bytes(in range: Range<Int>) -> [UInt8] { Array(data[range]) }
}

extension ByteSource {
  func inMemory(stop: StopSignal) throws -> Data {
    var data = Data(capacity: count)
    try eachPart(stop: stop) { data.append(contentsOf: $0) }
    return data
  }

  /// Backed by a file and not by memory, so the system can drop the parts that are not in use. The file loses its
  /// name before a byte is written: nothing else can open it, and it goes with the data or the process.
  func mapped(in folder: URL, stop: StopSignal) throws -> Data {
    func failure() -> POSIXError { POSIXError(POSIXErrorCode(rawValue: errno) ?? .EIO) }
    let path = folder.appendingPathComponent(UUID().uuidString).path
    let descriptor = open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0o600)
    guard descriptor >= 0 else { throw failure() }
    defer { close(descriptor) }
    guard unlink(path) == 0 else { throw failure() }
    try eachPart(stop: stop) { try FileHandle(fileDescriptor: descriptor, closeOnDealloc: false).write(contentsOf: $0) }
    guard let start = mmap(nil, count, PROT_READ, MAP_SHARED, descriptor, 0), Int(bitPattern: start) != -1 else {
      throw failure()
    }
    return Data(bytesNoCopy: start, count: count, deallocator: .custom { munmap($0, $1) })
  }

  private func eachPart(stop: StopSignal, _ take: ([UInt8]) throws -> Void) throws {
    for offset in stride(from: 0, to: count, by: 1 << 20) {
      try stop.check()
      try take(bytes(from: offset, upTo: 1 << 20))
    }
  }
}
