import FolioValues

/// One model's profiles, and which of them it last used.
package struct ProfileSet: Sendable, Hashable, Codable {
  /// The profiles, the default first.
  package private(set) var profiles: [Profile] = [Profile()]
  private var activeName: String = Profile.defaultName

  package init() {}

  /// The profile in use.
  package var active: Profile { profiles.first { $0.name == activeName } ?? Profile() }

  /// The profile with this name, in any letter case.
  package func profile(named name: String) throws -> Profile { profiles[try index(of: name)] }

  /// Adds a profile with Folio's standard values, or a copy of another.
  package mutating func create(_ name: String, copying original: String? = nil) throws {
    try checkFree(name)
    var profile = try original.map(profile(named:)) ?? Profile()
    profile.name = name
    profiles.append(profile)
  }

  /// Changes a profile's values.
  package mutating func edit(_ name: String, _ change: (inout Profile) throws -> Void) throws {
    let index = try index(of: name)
    var profile = profiles[index]
    try change(&profile)
    profile.name = profiles[index].name
    profiles[index] = profile
  }

  /// Gives a profile Folio's standard values again.
  package mutating func reset(_ name: String) throws { try edit(name) { $0 = Profile() } }

  /// Makes a profile the one in use.
  package mutating func use(_ name: String) throws { activeName = try profile(named: name).name }

  /// Renames a profile other than the default.
  package mutating func rename(_ name: String, to newName: String) throws {
    let index = try changeableIndex(of: name, "renamed")
    if newName.lowercased() != name.lowercased() { try checkFree(newName) }
    if activeName == profiles[index].name { activeName = newName }
    profiles[index].name = newName
  }

  /// Deletes a profile other than the default. If it was in use, the default takes over.
  package mutating func delete(_ name: String) throws {
    if profiles.remove(at: try changeableIndex(of: name, "deleted")).name == activeName {
      activeName = Profile.defaultName
    }
  }

  private func index(of name: String) throws -> Int {
    guard let index = profiles.firstIndex(where: { $0.name.lowercased() == name.lowercased() }) else {
      throw FolioError(
        .notFound, "This model has no profile “\(name)”.",
        next: "It has \(profiles.map(\.name).joined(separator: ", ")).")
    }
    return index
  }

  private func changeableIndex(of name: String, _ verb: String) throws -> Int {
    guard name.lowercased() != Profile.defaultName else {
      throw FolioError(.usage, "The default profile cannot be \(verb).", next: "You can edit, reset or duplicate it.")
    }
    return try index(of: name)
  }

  private func checkFree(_ name: String) throws {
    guard !profiles.contains(where: { $0.name.lowercased() == name.lowercased() }) else {
      throw FolioError(.usage, "This model already has a profile “\(name)”.", next: "Choose another name.")
    }
  }
}
