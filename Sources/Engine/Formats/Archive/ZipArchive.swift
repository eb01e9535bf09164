import CZlib
import FolioCore
import FolioValues
import Foundation

/// A zip file's entries, by name. A name is only ever a key here, never a path on disk.
final class ZipArchive {
  private struct Entry {
    let isEncrypted: Bool
    let method: Int
    let checksum: Int
    var packedSize: Int
    var size: Int
    var offset: Int
    var wasRead: Bool = false
  }

  fileprivate static let damaged: FolioError = .damaged("The file's zip archive is damaged or cut short.")
  private static let largestDirectory: Int = 64 << 20
  private static let pieceLength: Int = 256 << 10
  /// A reader may go over an entry more than once, but a file may not make it do so without end.
  private static let mostPasses: Int = 4

  let reading: Reading
  private let source: any ByteSource
  private var entries: [String: Entry] = [:]
  private var unpacked: Int = 0
  private var unpackedAgain: Int = 0
  /// Told how far each read of an entry has come.
  var onProgress: ((_ name: String, _ done: Int) -> Void)?

  convenience init(_ reading: Reading) throws { try self.init(reading, source: reading.source) }

  private init(_ reading: Reading, source: any ByteSource) throws {
    self.reading = reading
    self.source = source
    let directory = try Self.directory(of: source)
    var start = 0
    while start < directory.count, try directory.number(at: start, length: 4) == 0x0201_4B50 {
      func field(_ offset: Int, _ length: Int) throws -> Int {
        try directory.number(at: start + offset, length: length)
      }
      let nameEnd = try start + 46 + field(28, 2)
      let extraEnd = try nameEnd + field(30, 2)
      guard extraEnd <= directory.count else { throw Self.damaged }
      var entry = try Entry(
        isEncrypted: field(8, 2) & 1 != 0, method: field(10, 2), checksum: field(16, 4), packedSize: field(20, 4),
        size: field(24, 4), offset: field(42, 4))
      try Self.widen(&entry, from: Array(directory[nameEnd..<extraEnd]))
      entries[Self.key(String(decoding: directory[(start + 46)..<nameEnd], as: UTF8.self))] = entry
      start = try extraEnd + field(32, 2)
    }
  }

  /// An archive within this one. All that it holds counts towards this one's limit.
  func nested(_ bytes: [UInt8]) throws -> ZipArchive {
    let inner = try ZipArchive(reading, source: bytes)
    unpacked = inner.entries.values.reduce(unpacked) { min($0 + $1.size, 1 << 50) }
    try reading.limits.check(unpacked: unpacked)
    return inner
  }

  func contains(_ name: String) -> Bool { entries[Self.key(name)] != nil }

  func size(of name: String) -> Int? { entries[Self.key(name)]?.size }

  /// An entry's bytes, or nil if there is none of that name.
  func bytes(of name: String) throws -> [UInt8]? {
    guard contains(name) else { return nil }
    var bytes: [UInt8] = []
    try forEachPiece(of: name) { bytes += $0 }
    return bytes
  }

  /// Looks through an entry without parsing it.
  func holds(_ word: String, in name: String) throws -> Bool {
    var (isFound, tail) = (false, [UInt8]())
    try forEachPiece(of: name) { piece in
      guard !isFound else { return }
      let window = tail + piece
      isFound = Data(window).range(of: Data(word.utf8)) != nil
      tail = window.suffix(word.utf8.count)
    }
    return isFound
  }

  /// Unpacks an entry a piece at a time. All entries together are held to the unpacked limit.
  func forEachPiece(of name: String, _ body: ([UInt8]) throws -> Void) throws {
    guard let entry = entries[Self.key(name)] else { return }
    guard !entry.isEncrypted else { throw FolioError.lockedArchive }
    // Even an empty entry costs something to open.
    if entry.wasRead { unpackedAgain += max(entry.size, 4096) } else { unpacked += entry.size }
    entries[Self.key(name)]?.wasRead = true
    try reading.limits.check(unpacked: max(unpacked, unpackedAgain / Self.mostPasses))
    let header = try source.bytes(from: entry.offset, upTo: 30)
    guard try header.number(at: 0, length: 4) == 0x0403_4B50 else { throw Self.damaged }
    let start = try entry.offset + 30 + header.number(at: 26, length: 2) + header.number(at: 28, length: 2)
    var (count, checksum) = (0, uLong(0))
    func take(_ piece: [UInt8]) throws {
      try reading.stop.check()
      guard !piece.isEmpty else { return }
      (count, checksum) = (count + piece.count, crc32_z(checksum, piece, piece.count))
      guard count < entry.size || checksum == entry.checksum else { throw Self.damaged }
      try body(piece)
      onProgress?(name, count)
    }
    switch entry.method {
    case 0:
      for offset in stride(from: 0, to: entry.size, by: Self.pieceLength) {
        try take(source.bytes(from: start + offset, upTo: min(Self.pieceLength, entry.size - offset)))
      }
    case 8: try inflate(entry, from: start, take)
    default: throw FolioError.unsupportedFormat
    }
    guard count == entry.size else { throw Self.damaged }
  }

  /// Reports the reading of these entries as the document's progress.
  func reportProgress(through names: [String]) {
    var (starts, total) = ([String: Int](), 0)
    for name in names where starts[name] == nil {
      starts[name] = total
      total = min(total + (size(of: name) ?? 0), 1 << 50)
    }
    onProgress = { [reading] name, done in
      if let start = starts[name] { reading.progress(min(start + done, total), total) }
    }
  }

  /// The name that a link in the entry `base` points at.
  static func resolve(_ link: String, from base: String) -> String {
    guard !link.isEmpty else { return base }
    var parts = link.hasPrefix("/") ? [] : Array(base.split(separator: "/").dropLast())
    for part in link.split(separator: "/") where part != "." {
      if part == ".." { _ = parts.popLast() } else { parts.append(part) }
    }
    return parts.joined(separator: "/")
  }

  /// Books made on Windows and macOS often get the case of their own links wrong.
  private static func key(_ name: String) -> String { String(name.lowercased().map { $0 == "\\" ? "/" : $0 }) }

  /// Stops at the size that the entry declares, however much more the stream holds.
  private func inflate(_ entry: Entry, from start: Int, _ body: ([UInt8]) throws -> Void) throws {
    var stream = z_stream()
    try withUnsafeMutablePointer(to: &stream) { stream in
      guard inflateInit2_(stream, -MAX_WBITS, ZLIB_VERSION, Int32(MemoryLayout<z_stream>.size)) == Z_OK else {
        throw Self.damaged
      }
      defer { inflateEnd(stream) }
      var (status, input) = (Z_OK, [UInt8]())
      while status == Z_OK, case let left = entry.size - Int(stream.pointee.total_out), left > 0 {
        if input.isEmpty {
          let consumed = Int(stream.pointee.total_in)
          input = try source.bytes(from: start + consumed, upTo: min(Self.pieceLength, entry.packedSize - consumed))
        }
        let room = min(left, Self.pieceLength)
        let piece = [UInt8](unsafeUninitializedCapacity: room) { output, count in
          input.withUnsafeMutableBufferPointer { input in
            (stream.pointee.next_in, stream.pointee.avail_in) = (input.baseAddress, uInt(input.count))
            (stream.pointee.next_out, stream.pointee.avail_out) = (output.baseAddress, uInt(room))
            status = CZlib.inflate(stream, Z_NO_FLUSH)
          }
          count = room - Int(stream.pointee.avail_out)
        }
        input.removeFirst(input.count - Int(stream.pointee.avail_in))
        try body(piece)
      }
    }
  }

  private static func directory(of source: any ByteSource) throws -> [UInt8] {
    let tail = try source.bytes(from: max(source.count - 66_000, 0), upTo: 66_000)
    guard let end = tail.indices.dropLast(21).last(where: { tail[$0...].starts(with: [0x50, 0x4B, 5, 6]) }) else {
      throw damaged
    }
    var (size, offset) = try (tail.number(at: end + 12, length: 4), tail.number(at: end + 16, length: 4))
    if end >= 20, tail[(end - 20)...].starts(with: [0x50, 0x4B, 6, 7]) {
      let record = try source.bytes(from: tail.number(at: end - 12, length: 8), upTo: 56)
      (size, offset) = try (record.number(at: 40, length: 8), record.number(at: 48, length: 8))
    }
    guard offset + size <= source.count else { throw damaged }
    guard size <= largestDirectory else { throw FolioError.tooLarge("The file's zip archive has too many entries.") }
    let directory = try source.bytes(from: offset, upTo: size)
    guard directory.starts(with: [0x50, 0x4B, 1, 2]) else { throw damaged }
    return directory
  }

  /// Zip64 moves each number that is too large for its field into an extra one.
  private static func widen(_ entry: inout Entry, from extra: [UInt8]) throws {
    var start = 0
    while start + 4 <= extra.count, try extra.number(at: start, length: 2) != 1 {
      start += try 4 + extra.number(at: start + 2, length: 2)
    }
    for field in [\Entry.size, \.packedSize, \.offset] where entry[keyPath: field] == 0xFFFF_FFFF {
      entry[keyPath: field] = try extra.number(at: start + 4, length: 8)
      start += 8
    }
  }
}

extension [UInt8] {
  /// A little-endian number, small enough that sums of a few cannot overflow.
  fileprivate func number(at offset: Int, length: Int) throws -> Int {
    let value = dropFirst(offset).prefix(length).reversed().reduce(UInt64(0)) { $0 << 8 | UInt64($1) }
    guard offset + length <= count, value < 1 << 48 else { throw ZipArchive.damaged }
    return Int(value)
  }
}
