import FolioSecrets
import FolioValues
import Foundation

/// The key that a person carries from one device to the next, written with check digits that catch a slip.
package struct SyncCode: Sendable {
  private static let checkDigits: Int = 4

  let key: SealingKey
  /// Names the subfolder that the devices with this code share. It tells nothing of the key.
  package let group: String
  /// Groups of four hexadecimal digits.
  package let text: String

  package init(key: SealingKey = SealingKey()) throws {
    self.key = key
    group = String(try SHA256Hasher.digest(of: Array("folio sync group".utf8) + key.bytes).prefix(16))
    let digits = Array(key.bytes.hexadecimal + group.prefix(Self.checkDigits))
    text = stride(from: 0, to: digits.count, by: 4).map { String(digits[$0..<$0 + 4]) }.joined(separator: "-")
  }

  package init(_ text: String) throws {
    let digits = text.lowercased().filter { !$0.isWhitespace && $0 != "-" }
    guard let code = try SealingKey(hexadecimal: digits.dropLast(Self.checkDigits)).map(Self.init(key:)),
      code.group.hasPrefix(digits.suffix(Self.checkDigits))
    else {
      throw FolioError(
        .usage, "That is not a sync code, or a digit of it is wrong.",
        next: "Copy the whole code again from a device that syncs.")
    }
    self = code
  }
}
