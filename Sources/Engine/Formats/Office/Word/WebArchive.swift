import Foundation

/// The page in a web archive (MHT), which programs embed in Word documents.
enum WebArchive {
  static func recognises(_ bytes: [UInt8]) -> Bool {
    let head = String(decoding: bytes.prefix(1024), as: UTF8.self).lowercased()
    return !head.hasPrefix("<") && head.contains("mime-version:")
  }

  static func html(in bytes: [UInt8]) throws -> String? {
    let lines = bytes.split(separator: 0x0A, omittingEmptySubsequences: false).map {
      $0.last == 0x0D ? $0.dropLast() : $0
    }
    func text(_ lines: ArraySlice<ArraySlice<UInt8>>) -> String {
      String(decoding: Array(lines.joined(separator: [0x20])), as: UTF8.self)
    }
    let boundary = text(lines.prefix { !$0.isEmpty }).firstMatch(of: /(?i)boundary="?([^"\s;]+)/).map {
      Array("--\($0.1)".utf8)
    }
    for part in lines.split(whereSeparator: { line in boundary.map { line.starts(with: $0) } ?? false }) {
      let head = part.prefix { !$0.isEmpty }
      let fields = text(head.prefix(20)).lowercased()
      guard fields.contains(/content-type:\s*text\/html/) else { continue }
      let body = part.dropFirst(head.count + 1)
      let decoded: [UInt8] =
        if fields.contains("base64") {
          Array(Data(base64Encoded: Data(body.joined()), options: .ignoreUnknownCharacters) ?? Data())
        } else if fields.contains("quoted-printable") {
          body.flatMap(unquoted)
        } else {
          Array(body.joined(separator: [0x0A]))
        }
      let label = fields.firstMatch(of: /charset="?([\w-]+)/).map { String($0.1) }
      return try TextEncoding.text(ofMarkup: decoded, chosen: label.flatMap(TextEncoding.init(label:)))
    }
    return nil
  }

  private static func unquoted(_ line: ArraySlice<UInt8>) -> [UInt8] {
    let runsOn = line.last == 0x3D
    let parts = (runsOn ? line.dropLast() : line).split(separator: 0x3D, omittingEmptySubsequences: false)
    let rest = parts.dropFirst().flatMap { part -> [UInt8] in
      UInt8(String(decoding: part.prefix(2), as: UTF8.self), radix: 16).map { [$0] + part.dropFirst(2) } ?? [0x3D]
        + part
    }
    return Array(parts.first ?? []) + rest + (runsOn ? [] : [0x0A])
  }
}
