/// How files are added.
public struct AddOptions: Sendable {
  /// Indexes keywords only, which needs no model. `resume` adds the vectors.
  public var isQuick: Bool
  /// Opens a locked PDF. It is kept in the library, encrypted.
  public var password: String?
  /// Given to each document.
  public var tags: [String: String]

  /// Makes options, with the defaults for whatever is left out.
  public init(isQuick: Bool = false, password: String? = nil, tags: [String: String] = [:]) {
    self.isQuick = isQuick
    self.password = password
    self.tags = tags
  }
}
