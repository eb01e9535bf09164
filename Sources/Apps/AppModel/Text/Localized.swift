import Foundation

#if canImport(Darwin)
  /// Words for the person, from the app's string catalogue. Tests/AppChecks/check_strings.py keeps them in it.
  func localized(_ words: String.LocalizationValue) -> String { String(localized: words, bundle: .main) }
#else
  func localized(_ words: Words) -> String { words.text }

  /// Takes only strings between its words, since the catalogue's keys have `%@` in each such place.
  struct Words: ExpressibleByStringInterpolation, StringInterpolationProtocol {
    private(set) var text: String = ""

    init(stringLiteral: String) { text = stringLiteral }
    init(stringInterpolation: Words) { self = stringInterpolation }
    init(literalCapacity: Int, interpolationCount: Int) {}

    mutating func appendLiteral(_ literal: String) { text += literal }
    mutating func appendInterpolation(_ value: String) { text += value }
  }
#endif
