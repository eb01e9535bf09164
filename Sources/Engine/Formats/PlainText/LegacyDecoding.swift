import Foundation

extension TextEncoding {
  #if canImport(Darwin)
    func decodeLegacy(_ bytes: ArraySlice<UInt8>) -> String {
      let known = CFStringConvertIANACharSetNameToEncoding(rawValue as CFString)
      let encoding = String.Encoding(rawValue: CFStringConvertEncodingToNSStringEncoding(known))
      if let whole = String(bytes: bytes, encoding: encoding) { return whole }
      // Foundation gives nothing for bytes with a fault, so keep the fault to its line.
      return bytes.split(separator: 0x0A, omittingEmptySubsequences: false)
        .map { String(bytes: $0, encoding: encoding) ?? String(decoding: $0, as: UTF8.self) }.joined(separator: "\n")
    }
  #else
    func decodeLegacy(_ bytes: ArraySlice<UInt8>) -> String {
      let converter = iconv_open("UTF-8", rawValue)
      guard Int(bitPattern: converter) != -1 else { return String(decoding: bytes, as: UTF8.self) }
      defer { iconv_close(converter) }
      var input = bytes.map(CChar.init(bitPattern:))
      // No byte of these encodings becomes more than three of UTF-8.
      return String(unsafeUninitializedCapacity: input.count * 3) { output in
        input.withUnsafeMutableBufferPointer { input in
          var (from, unread) = (input.baseAddress, input.count)
          var into = UnsafeMutableRawPointer(output.baseAddress)?.assumingMemoryBound(to: CChar.self)
          var room = output.count
          while unread > 0 && iconv(converter, &from, &unread, &into, &room) == -1 && room >= 3 {
            _ = output[(output.count - room)...].initialize(fromContentsOf: "\u{FFFD}".utf8)
            (from, unread, into, room) = (from?.successor(), unread - 1, into?.advanced(by: 3), room - 3)
          }
          return output.count - room
        }
      }
    }
  #endif
}
