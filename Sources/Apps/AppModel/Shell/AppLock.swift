import FolioCore
import FolioKit
import Observation

/// The optional lock. It hides the screens and refuses Siri; the keys are guarded by the device either way.
@MainActor @Observable
public final class AppLock {
  /// How asking for Face ID, Touch ID or the passcode went.
  public enum Outcome: Sendable {
    case passed, cancelled, noPasscode
  }

  /// Whether the person has turned it on.
  public private(set) var isOn: Bool = false
  /// Whether the person must prove who they are.
  public private(set) var isLocked: Bool = false
  /// Why the last attempt failed.
  public private(set) var problem: Problem?

  private var isInFront: Bool = true
  /// The system's prompt takes the app out of the front and back, which must not bring up another.
  @ObservationIgnored private var hasAsked: Bool = false
  @ObservationIgnored private var settings: SettingsFile?
  private let surroundings: Surroundings
  private let dialogs: Dialogs

  init(_ surroundings: Surroundings, dialogs: Dialogs) {
    self.surroundings = surroundings
    self.dialogs = dialogs
  }

  /// Whether the screens are hidden, as they are from the app switcher too.
  public var isCovering: Bool { isLocked || isOn && !isInFront }

  /// The app is no longer the one that takes input, or is so again.
  public func setInFront(_ isInFront: Bool) { self.isInFront = isInFront }

  /// Locks, if the lock is on.
  public func engage() {
    (hasAsked, problem) = (false, nil)
    setLocked(isOn)
  }

  /// Asks who is there. Only the owner can take a device's passcode away, so without one it opens.
  public func unlock() async {
    hasAsked = true
    if let outcome = await authenticate(localized("Unlock your documents.")), outcome != .cancelled { setLocked(false) }
  }

  /// Turns the lock on or off, once the person has proved who they are.
  public func toggle() async {
    let outcome = await authenticate(isOn ? localized("Turn off the lock.") : localized("Turn on the lock."))
    await dialogs.attempt {
      if outcome == .noPasscode, !isOn {
        throw FolioError(
          .unsupported, localized("This device has no passcode."), next: localized("Set one in the system’s settings."))
      }
      guard outcome == .passed || outcome == .noPasscode else { return }
      try settings?.set(.locksApp, to: !isOn)
      isOn.toggle()
    }
  }

  func start(with settings: SettingsFile) throws {
    self.settings = settings
    isOn = try settings.value(.locksApp)
    engage()
  }

  func unlockOnArrival() async { if isLocked, !hasAsked { await unlock() } }

  private func setLocked(_ isLocked: Bool) { (self.isLocked, dialogs.isHeld) = (isLocked, isLocked) }

  private func authenticate(_ reason: String) async -> Outcome? {
    do {
      problem = nil
      return try await surroundings.authenticate(reason)
    } catch {
      problem = Problem(error)
      return nil
    }
  }
}

extension Setting<Bool> {
  fileprivate static let locksApp: Self = Self("app.lock", default: false, help: "Ask for Face ID or the passcode.")
}
