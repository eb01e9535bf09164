import FolioCore
import FolioValues

package let modelSettings: [any AnySetting] = [Setting.offline]

extension Setting<Bool> {
  package static let offline: Self = Setting(
    "offline", default: false, help: "Refuse all network use: downloads and every provider, local servers included.")
}

extension Setting<String> {
  /// A model's id, or empty until one is chosen.
  static let activeModel: Self = Setting("activeModel", default: "", help: "The local language model.")
}

extension Setting<[String: ProfileSet]> {
  /// By `ActiveModel.profileKey`.
  static let profiles: Self = Setting("profiles", default: [:], help: "Each model's profiles.")
}

extension Setting<ProviderChoices> {
  static let providers: Self = Setting(
    "providers", default: ProviderChoices(), help: "The providers, without their keys.")
}

struct ProviderChoices: Codable, Sendable {
  var added: [Provider] = []
  /// The name of the provider in use, for each purpose that has one.
  var inUse: [String: String] = [:]
}
