import FolioValues
import Foundation

#if canImport(CCharsetDetector)
  import CCharsetDetector
#endif

/// Asks the system's library which encoding some bytes are in: ICU, or Foundation on Apple systems.
enum CharsetDetector {
  private typealias Match = (label: String, confidence: Int)

  /// How far, of 100, the likeliest reading must be ahead of any that gives other text.
  private static let margin: Int = 20

  static func encoding(of sample: [UInt8]) throws -> TextEncoding {
    let found = matches(sample).compactMap { match in TextEncoding(label: match.label).map { ($0, match.confidence) } }
    guard let (best, confidence) = found.first else { throw FolioError.unknownEncoding(likely: []) }
    let text = best.decode(sample)
    let rival = found.dropFirst().first { $0.0.decode(sample) != text }
    guard confidence - (rival?.1 ?? 0) >= margin else {
      throw FolioError.unknownEncoding(likely: [best, rival?.0].compactMap { $0?.name.lowercased() })
    }
    return best
  }

  /// UTF-16 or UTF-32, if that is beyond doubt.
  static func wideEncoding(of head: [UInt8]) -> TextEncoding? {
    let wide = matches(head).first {
      $0.confidence == 100 && ["UTF-16", "UTF-32"].contains($0.label.uppercased().prefix(6))
    }
    return wide.flatMap { TextEncoding(label: $0.label) }
  }

  #if canImport(CCharsetDetector)
    private static func matches(_ bytes: [UInt8]) -> [Match] {
      var found: [Match] = []
      withUnsafeMutablePointer(to: &found) { found in
        folio_detect_charsets(bytes.map(CChar.init(truncatingIfNeeded:)), Int32(bytes.count), found) {
          list, name, sure in
          guard let name else { return }
          list?.assumingMemoryBound(to: [Match].self).pointee.append((String(cString: name), Int(sure)))
        }
      }
      return found
    }
  #else
    /// Foundation gives one answer or none.
    private static func matches(_ bytes: [UInt8]) -> [Match] {
      let found = NSString.stringEncoding(
        for: Data(bytes), encodingOptions: [.allowLossyKey: false], convertedString: nil, usedLossyConversion: nil)
      guard found != 0,
        let name = CFStringConvertEncodingToIANACharSetName(CFStringConvertNSStringEncodingToEncoding(found))
      else { return [] }
      return [(name as String, 100)]
    }
  #endif
}
