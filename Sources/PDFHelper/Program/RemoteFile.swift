import CPoppler
import CTesseract
import PDFWire

/// The file's bytes, fetched from Folio a block at a time.
final class RemoteFile {
  private static let cachedBlocks: Int = 48

  let size: Int
  private let channel: Channel
  private var position: Int = 0
  private var blocks: [Int: [UInt8]] = [:]
  private var arrivals: [Int] = []

  init(size: Int, channel: Channel) {
    self.size = size
    self.channel = channel
  }

  private func read(into buffer: UnsafeMutableRawPointer, count: Int) throws -> Int {
    var filled = 0
    while filled < count && position < size {
      let (index, offset) = position.quotientAndRemainder(dividingBy: RangeRequest.longest)
      let run = try block(index).dropFirst(offset).prefix(count - filled)
      guard !run.isEmpty else { throw WireError.malformed }
      UnsafeMutableRawBufferPointer(start: buffer + filled, count: run.count).copyBytes(from: run)
      filled += run.count
      position += run.count
    }
    return filled
  }

  private func block(_ index: Int) throws -> [UInt8] {
    if let cached = blocks[index] { return cached }
    let offset = index * RangeRequest.longest
    try channel.send(.range, RangeRequest(offset: offset, length: min(RangeRequest.longest, size - offset)))
    var reply = try channel.receive()
    let bytes = try reply.payload.bytes()
    if arrivals.count == Self.cachedBlocks { blocks[arrivals.removeFirst()] = nil }
    arrivals.append(index)
    blocks[index] = bytes
    return bytes
  }

  private func seek(to offset: Int, from origin: GSeekType) {
    let base = origin == G_SEEK_SET ? 0 : origin == G_SEEK_CUR ? position : size
    position = min(max(base &+ offset, 0), size)
  }

  /// A GIO stream over this file, for the life of the process. It derives from GMemoryInputStream because poppler
  /// seeks in those, and keeps a copy of the whole file for any other kind.
  func stream() -> UnsafeMutablePointer<GInputStream>? {
    let type = g_type_register_static_simple(
      g_memory_input_stream_get_type(), "FolioRemoteFile", guint(MemoryLayout<GMemoryInputStreamClass>.size),
      { methods, _ in
        methods?.assumingMemoryBound(to: GInputStreamClass.self).pointee.read_fn = { stream, buffer, count, _, _ in
          guard let buffer, let file = RemoteFile.behind(stream) else { return -1 }
          // With Folio gone there is nobody left to tell.
          do { return try file.read(into: buffer, count: Int(count)) } catch { exit(1) }
        }
      }, guint(MemoryLayout<GMemoryInputStream>.size), nil, GTypeFlags(0))
    var seeking = GInterfaceInfo()
    seeking.interface_init = { methods, _ in
      guard let methods = methods?.assumingMemoryBound(to: GSeekableIface.self) else { return }
      methods.pointee.tell = { goffset(RemoteFile.behind(UnsafeMutableRawPointer($0))?.position ?? 0) }
      methods.pointee.seek = { stream, offset, origin, _, _ in
        RemoteFile.behind(UnsafeMutableRawPointer(stream))?.seek(to: Int(offset), from: origin)
        return 1
      }
    }
    g_type_add_interface_static(type, g_seekable_get_type(), &seeking)
    let object = g_object_new_with_properties(type, 0, nil, nil)
    g_object_set_data(object, "file", Unmanaged.passRetained(self).toOpaque())
    return UnsafeMutableRawPointer(object)?.assumingMemoryBound(to: GInputStream.self)
  }

  /// A C stream over this file, for the life of the process.
  func cStream() -> UnsafeMutablePointer<FILE>? {
    var functions = cookie_io_functions_t()
    functions.read = { file, buffer, count in
      guard let file, let buffer else { return -1 }
      do {
        return try Unmanaged<RemoteFile>.fromOpaque(file).takeUnretainedValue().read(into: buffer, count: count)
      } catch { exit(1) }
    }
    functions.seek = { file, offset, origin in
      guard let file = file.map({ Unmanaged<RemoteFile>.fromOpaque($0).takeUnretainedValue() }), let offset else {
        return -1
      }
      file.seek(
        to: offset.pointee, from: origin == SEEK_SET ? G_SEEK_SET : origin == SEEK_CUR ? G_SEEK_CUR : G_SEEK_END)
      offset.pointee = file.position
      return 0
    }
    return fopencookie(Unmanaged.passRetained(self).toOpaque(), "r", functions)
  }

  private static func behind(_ stream: UnsafeMutableRawPointer?) -> RemoteFile? {
    g_object_get_data(stream?.assumingMemoryBound(to: GObject.self), "file").map {
      Unmanaged<RemoteFile>.fromOpaque($0).takeUnretainedValue()
    }
  }
}
