/// A model that Folio knows by name, as it would be on this device.
public struct CatalogueModel: Sendable, Hashable, Identifiable {
  /// The name that `model install` takes.
  public let name: String
  /// Its Hugging Face repository.
  public let repository: String
  /// Its licence.
  public let licence: String
  /// The number of weights, roughly.
  public let parameters: Int
  /// About how much is downloaded.
  public let downloadBytes: Int
  /// About how much memory it takes.
  public let memoryBytes: Int
  /// How well it suits this device.
  public let fit: ModelFit
  /// Whether it has been run in Folio, from its download to its answers. Only such a model is recommended.
  public let isTested: Bool
  /// About how long a short written answer takes on this device; nil where that is not measured, as on a GPU.
  public let expectedWait: Duration?

  /// The name.
  public var id: String { name }

  package init(
    name: String, repository: String, licence: String, parameters: Int, downloadBytes: Int, memoryBytes: Int,
    fit: ModelFit, isTested: Bool, expectedWait: Duration?
  ) {
    self.name = name
    self.repository = repository
    self.licence = licence
    self.parameters = parameters
    self.downloadBytes = downloadBytes
    self.memoryBytes = memoryBytes
    self.fit = fit
    self.isTested = isTested
    self.expectedWait = expectedWait
  }
}
