/// How files are added.
public struct AddOptions: Sendable {
  /// Indexes keywords only, which needs no model. `resume` adds the vectors.
  public var isQuick: Bool
  /// Opens a locked PDF. It is kept in the library, encrypted.
  public var password: String?
  /// Given to each document.
  public var tags: [String: String]
  /// What text files are in, such as `windows-1252`, for those that fail with `unknownEncoding`.
  public var encoding: String?

  /// Makes options, with the defaults for whatever is left out.
  public init(isQuick: Bool = false, password: String? = nil, tags: [String: String] = [:]) {
    self.isQuick = isQuick
    self.password = password
    self.tags = tags
  }

  /// Makes options for text files in an encoding that has to be named.
  public init(isQuick: Bool = false, password: String? = nil, tags: [String: String] = [:], encoding: String?) {
    self.init(isQuick: isQuick, password: password, tags: tags)
    self.encoding = encoding
  }
}
