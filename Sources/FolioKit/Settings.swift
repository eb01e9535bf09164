import FolioCore
import FolioModels

/// The person's settings. Every call reads their file, so a change made by another process is seen at once.
public struct Settings: Sendable {
  /// One setting, as a person sees it.
  public struct Entry: Sendable, Equatable {
    /// The setting's name.
    public let name: String
    /// Its value, as `set` takes it.
    public let value: String
    /// Its value when it has not been changed.
    public let defaultValue: String
    /// What it does.
    public let help: String
    package let stored: JSONValue
    package let storedDefault: JSONValue

    /// True while it has its default value.
    public var isDefault: Bool { stored == storedDefault }

    init(_ setting: any AnySetting, stored: JSONValue?) throws {
      (self.stored, storedDefault) = (try setting.json(stored: stored), try setting.json(stored: nil))
      (name, value, defaultValue, help) = (setting.name, self.stored.asTyped, storedDefault.asTyped, setting.help)
    }
  }

  package let file: SettingsFile
  /// A `Setting` that is not listed is state that other calls manage.
  var known: [any AnySetting] = askingSettings + encoderSettings + modelSettings + workspaceSettings

  /// Every setting, by name.
  public func entries() throws -> [Entry] {
    let stored = try file.load()
    return try known.map { try Entry($0, stored: stored[$0.name]) }.sorted { $0.name < $1.name }
  }

  /// One setting.
  public func entry(named name: String) throws -> Entry { try Entry(setting(named: name), stored: file.load()[name]) }

  /// Checks and stores a value written as a person would type it.
  public func set(_ text: String, named name: String) throws {
    let value = try setting(named: name).parse(text)
    try file.change { $0[name] = value }
  }

  /// Gives a setting its default again.
  public func reset(named name: String) throws {
    if try file.load()[name] == nil { _ = try setting(named: name) }
    try file.change { $0[name] = nil }
  }

  private func setting(named name: String) throws -> any AnySetting {
    if let setting = known.first(where: { $0.name == name }) { return setting }
    let guess = name.nearest(among: known.map(\.name)).map { "Did you mean “\($0)”? " } ?? ""
    throw FolioError(
      .usage, "There is no setting “\(name)”.", next: "\(guess)Choose from the settings that there are.",
      remedy: .listSettings)
  }

}
