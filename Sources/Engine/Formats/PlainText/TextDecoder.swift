import Foundation

/// Turns bytes into text with iconv, in pieces that may end within a character.
final class TextDecoder {
  /// How many bytes meant nothing, and became U+FFFD.
  private(set) var faults: Int = 0

  private let converter: iconv_t
  private var carried: [UInt8] = []

  init?(_ encoding: TextEncoding) {
    guard let converter = iconv_open("UTF-8", encoding.name), Int(bitPattern: converter) != -1 else { return nil }
    self.converter = converter
  }

  deinit { iconv_close(converter) }

  func decode(_ piece: [UInt8], isLast: Bool) -> String {
    var input = carried + piece
    var output: [UInt8] = []
    var buffer = [CChar](repeating: 0, count: min(input.count * 4 + 16, 64 << 10))
    var unread = input.count
    input.withUnsafeMutableBytes { input in
      var from = input.bindMemory(to: CChar.self).baseAddress
      while unread > 0 {
        let fault = convert(&from, &unread, through: &buffer, to: &output)
        if fault == EINVAL && !isLast { break }
        guard fault != 0, fault != E2BIG, unread > 0 else { continue }
        output += "\u{FFFD}".utf8
        (from, unread, faults) = (from?.successor(), unread - 1, faults + 1)
      }
    }
    carried = input.suffix(unread)
    if isLast {
      // Some converters hold a letter back, in case an accent follows.
      var nothing: UnsafeMutablePointer<CChar>?
      _ = convert(&nothing, &unread, through: &buffer, to: &output)
    }
    return String(decoding: output, as: UTF8.self)
  }

  /// Gives the reason for stopping early, or 0.
  private func convert(
    _ from: inout UnsafeMutablePointer<CChar>?, _ unread: inout Int, through buffer: inout [CChar],
    to output: inout [UInt8]
  ) -> Int32 {
    buffer.withUnsafeMutableBufferPointer { buffer in
      var (into, room) = (buffer.baseAddress, buffer.count)
      let fault = iconv(converter, &from, &unread, &into, &room) == -1 ? errno : 0
      output.append(contentsOf: UnsafeRawBufferPointer(start: buffer.baseAddress, count: buffer.count - room))
      return fault
    }
  }
}
