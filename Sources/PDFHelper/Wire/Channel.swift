#if canImport(Glibc)
  import Glibc

  /// One end of the socket pair between Folio and its PDF helper. A frame is a kind, a length and a payload.
  package struct Channel {
    /// Neither side trusts the other's lengths beyond this.
    private static let largestPayload: Int = 128 << 20

    private let descriptor: Int32

    package init(descriptor: Int32) { self.descriptor = descriptor }

    package func send(_ kind: FrameKind, _ value: some Packable) throws(WireError) {
      var packer = Packer()
      packer.put(kind.rawValue)
      packer.put(UInt32(0))
      value.pack(into: &packer)
      var frame = packer.bytes
      guard frame.count <= Self.largestPayload else { throw .malformed }
      withUnsafeBytes(of: UInt32(frame.count - 5)) { frame.replaceSubrange(1..<5, with: $0) }
      var sent = 0
      while sent < frame.count {
        let count = frame[sent...].withUnsafeBytes {
          Glibc.send(descriptor, $0.baseAddress, $0.count, Int32(MSG_NOSIGNAL))
        }
        if count < 0 && errno == EINTR { continue }
        guard count > 0 else { throw .closed }
        sent += count
      }
    }

    /// Reads one frame. `idle` is called whenever a read times out, and ends the wait by throwing.
    package func receive(idle: () throws -> Void = {}) throws -> (kind: FrameKind, payload: Unpacker) {
      var header = Unpacker(try read(5, idle: idle))
      guard let kind = FrameKind(rawValue: try header.number()) else { throw WireError.malformed }
      let length = Int(try header.number() as UInt32)
      guard length <= Self.largestPayload else { throw WireError.malformed }
      return (kind, Unpacker(try read(length, idle: idle)))
    }

    private func read(_ count: Int, idle: () throws -> Void) throws -> [UInt8] {
      try [UInt8](unsafeUninitializedCapacity: count) { buffer, filled in
        while filled < count {
          let received = recv(descriptor, buffer.baseAddress?.advanced(by: filled), count - filled, 0)
          if received > 0 {
            filled += received
          } else if received < 0 && (errno == EAGAIN || errno == EINTR) {
            try idle()
          } else {
            throw WireError.closed
          }
        }
      }
    }
  }
#endif
