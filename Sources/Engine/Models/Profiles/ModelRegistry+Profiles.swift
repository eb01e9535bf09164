import FolioValues

extension ModelRegistry {
  /// The profiles of the active model.
  package func profiles() throws -> ProfileSet {
    try settings.value(.profiles)[requireActive().profileKey] ?? ProfileSet()
  }

  /// Changes the active model's profiles. Nothing is stored unless every value is valid.
  ///
  ///     try registry.changeProfiles { try $0.edit("default") { $0.temperature = 0.2 } }
  @discardableResult
  package func changeProfiles(_ change: (inout ProfileSet) throws -> Void) throws -> ProfileSet {
    let model = try requireActive()
    return try settings.update(.profiles) { all in
      let before = all[model.profileKey] ?? ProfileSet()
      var set = before
      try change(&set)
      for profile in set.profiles where !before.profiles.contains(profile) {
        try profile.validate(longestContext: model.local?.details?.contextLength)
      }
      all[model.profileKey] = set
      return set
    }
  }

  func activeProfile(of model: ActiveModel) throws -> Profile {
    let profile = try settings.value(.profiles)[model.profileKey]?.active ?? Profile()
    do {
      try profile.validate(longestContext: nil)
    } catch let error as FolioError {
      throw FolioError(
        .corrupt, "In settings.json, the profile “\(profile.name)” is not valid. \(error.cause)",
        next: "Correct or reset it.", remedy: .editProfile)
    }
    return profile
  }

  private func requireActive() throws -> ActiveModel {
    guard let model = try active() else {
      throw FolioError(
        .notFound, "Profiles belong to a model, and none is installed.", next: "Install one.",
        remedy: .installModel(nil))
    }
    return model
  }
}
