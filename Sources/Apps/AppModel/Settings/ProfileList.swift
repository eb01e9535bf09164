import FolioKit
import Observation

/// The active model's profiles, and the one in use as it is being edited.
@MainActor @Observable
public final class ProfileList {
  /// The default first. Empty while there is no model.
  public private(set) var all: [Profile] = []
  /// The profile in use, with any edits.
  public var draft: Profile = Profile()
  /// How reading them went.
  public private(set) var loading: Loading = .pending

  private let services: Services

  init(_ services: Services) { self.services = services }

  /// Whether there are edits to save.
  public var hasChanges: Bool { !all.isEmpty && !all.contains(draft) }

  /// The default profile cannot be deleted.
  public var canDelete: Bool { draft.name != Profile.defaultName }

  /// Reads the profiles again.
  public func refresh() async {
    loading = await loading.after {
      let set = try services.folio.models.active() == nil ? nil : services.folio.models.registry.profiles()
      (all, draft) = (set?.profiles ?? [], set?.active ?? Profile())
    }
  }

  /// Makes a profile the one in use.
  public func use(_ profile: Profile) async { await change { try $0.use(profile.name) } }

  /// Saves the edits, if they are valid.
  public func save() async { await change { try $0.edit(draft.name) { $0 = draft } } }

  /// Asks for a name, and copies the profile in use.
  public func create() async {
    guard let name = await services.dialogs.text(localized("New Profile"), action: localized("Create")) else { return }
    await change {
      try $0.create(name, copying: draft.name)
      try $0.use(name)
    }
  }

  /// Gives the profile in use Folio's own values, once the person has confirmed.
  public func reset() async {
    guard await services.dialogs.confirmDeletion(localized("Reset “\(draft.name)”?"), action: localized("Reset")) else {
      return
    }
    await change { try $0.reset(draft.name) }
  }

  /// Deletes the profile in use, once the person has confirmed.
  public func delete() async {
    guard await services.dialogs.confirmDeletion(localized("Delete “\(draft.name)”?")) else { return }
    await change { try $0.delete(draft.name) }
  }

  /// Edits that are refused stay on screen, to be mended.
  private func change(_ edit: (inout ProfileSet) throws -> Void) async {
    if await services.dialogs.attempt({ try services.folio.models.registry.changeProfiles(edit) }) { await refresh() }
  }
}
