import FolioValues
import Foundation

/// One model among the GGUF files of a repository or folder: a file, or all the parts of a split one.
package struct GGUFChoice: Sendable, Equatable {
  /// The usual best trade of size for quality first.
  private static let preference: [String] = [
    "Q4_K_M", "Q4_K_S", "Q4_K_XL", "Q4_K", "Q4_0", "Q4", "IQ4_XS", "IQ4_NL", "Q5_K_M", "Q5_K_S", "Q5_0", "Q6_K", "Q8_0",
    "Q3_K_M",
  ]
  /// Vision projectors, importance matrices and draft heads come as GGUF files too. A model that has a draft head
  /// within it may have MTP in the middle of its name.
  private static let companion: String = #"mmproj|imatrix\.gguf$|(^|/)(mtp|eagle3|dflash|dspark)-[^/]*$"#
  private static let partSuffix: String = #"(-\d{5}-of-\d{5})?\.gguf$"#

  /// The path without the part number and the extension.
  package let stem: String
  package let paths: [String]
  package let bytes: Int

  package var name: String { stem.split(separator: "/").last.map(String.init) ?? stem }

  /// The models among the files, the best for the device first.
  package static func ranked(_ sizes: [String: Int], on device: Device) -> [GGUFChoice] {
    let paths = sizes.keys.filter { path in
      path.lowercased().hasSuffix(".gguf")
        && path.range(of: companion, options: [.regularExpression, .caseInsensitive]) == nil
    }
    let choices = Dictionary(grouping: paths, by: stem(of:)).map { stem, paths in
      GGUFChoice(stem: stem, paths: paths.sorted(), bytes: paths.reduce(0) { $0 + sizes[$1, default: 0] })
    }
    let order = (device.speed == .scalar ? ["Q8_0"] : []) + preference
    func rank(_ choice: GGUFChoice) -> (Int, Int, String) {
      let isTooLarge = Device.memoryNeeded(weights: choice.bytes) > device.spareMemory
      return (
        isTooLarge ? order.count + 1 : order.firstIndex(where: choice.has) ?? order.count, choice.bytes, choice.stem
      )
    }
    return choices.sorted { rank($0) < rank($1) }
  }

  static func stem(of path: String) -> String {
    path.replacingOccurrences(of: partSuffix, with: "", options: [.regularExpression, .caseInsensitive])
  }

  func has(_ quantisation: String) -> Bool { Self.path(stem, has: quantisation) }

  static func path(_ path: String, has quantisation: String) -> Bool {
    let pattern = "(^|[-._/])\(NSRegularExpression.escapedPattern(for: quantisation))($|[-./])"
    return path.range(of: pattern, options: [.regularExpression, .caseInsensitive]) != nil
  }

  /// Whether a path names this model, one of its parts, or a folder above it.
  func matches(_ path: String) -> Bool { Self.stem(of: path) == stem || stem.hasPrefix(path + "/") }

  func checkWhole() throws {
    guard let first = paths.first, Self.stem(of: first).count + ".gguf".count < first.count,
      let count = Int(first.dropLast(".gguf".count).suffix(5)), count != paths.count
    else { return }
    throw FolioError(
      .corrupt, "\(name) is split into \(count) files, and \(paths.count) of them are there.",
      next: "Get all of its parts.")
  }
}
