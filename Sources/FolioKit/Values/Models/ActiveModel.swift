/// The language model that writes answers and chats: one on this device, or one behind a provider.
public struct ActiveModel: Sendable, Hashable {
  /// The name to show.
  public let name: String
  /// The model, when it runs on this device.
  public let local: InstalledModel?
  /// The provider, when it runs behind one.
  public let provider: Provider?
  package let profileKey: String

  package init(_ model: InstalledModel) {
    name = model.name
    local = model
    provider = nil
    profileKey = model.id
  }

  package init(_ provider: Provider) {
    name = provider.model.map { "\($0) on \(provider.name)" } ?? provider.name
    local = nil
    self.provider = provider
    profileKey = provider.profileKey
  }
}
