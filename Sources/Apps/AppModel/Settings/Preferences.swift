import FolioCore
import FolioKit
import Foundation
import Observation

/// The switches of Settings, storage use, and the speed test.
@MainActor @Observable
public final class Preferences {
  /// Bytes on this device.
  public struct StorageUse: Sendable {
    /// All libraries.
    public let libraries: Int
    /// Models and unfinished downloads.
    public let models: Int
    /// Notes, tasks and chats.
    public let workspace: Int
  }

  /// Nil until it has been measured.
  public private(set) var storage: StorageUse?
  /// The language model in memory. One loads for its first reply, and goes when it is idle.
  public private(set) var loadedModel: String?
  /// The last speed test.
  public private(set) var speed: DeviceSpeed?

  private var switches: [String: Bool] = [:]
  private var speedTest: Task<Void, Never>?
  private let services: Services
  private let models: ModelList

  init(_ services: Services, models: ModelList) {
    self.services = services
    self.models = models
  }

  /// Refuses all network use. Turning it on pauses the downloads.
  public var isOffline: Bool {
    get { value(of: .offline) }
    set {
      set(.offline, to: newValue)
      if newValue { Task { await models.downloads.pauseAll() } }
    }
  }

  /// Answers in the documents' own words, with no language model.
  public var quotesOnly: Bool {
    get { value(of: .quotesOnly) }
    set { set(.quotesOnly, to: newValue) }
  }

  /// Keeps questions and answers in the library.
  public var keepsHistory: Bool {
    get { value(of: .keepsHistory) }
    set { set(.keepsHistory, to: newValue) }
  }

  /// Whether the speed test is running.
  public var isTestingSpeed: Bool { speedTest != nil }

  /// Reads the switches, and measures the storage in use.
  public func refresh() async {
    await services.dialogs.attempt {
      for setting in [Setting.offline, .quotesOnly, .keepsHistory] {
        switches[setting.name] = try services.folio.settings.file.value(setting)
      }
      storage = try await offload { [paths = services.folio.paths] _ in
        StorageUse(
          libraries: try paths.libraries.totalSize(), models: try paths.models.totalSize(),
          workspace: try paths.workspace.totalSize())
      }
      loadedModel = try await services.folio.models.registry.loadedModelName()
    }
  }

  /// Times this device's indexing, and its language model if it has one.
  public func startSpeedTest() {
    guard speedTest == nil else { return }
    speedTest = Task {
      await services.dialogs.attempt { speed = try await DeviceSpeed(measuring: services.folio) }
      speedTest = nil
    }
  }

  /// Stops the speed test.
  public func stopSpeedTest() { speedTest?.cancel() }

  private func value(of setting: Setting<Bool>) -> Bool { switches[setting.name] ?? setting.defaultValue }

  private func set(_ setting: Setting<Bool>, to value: Bool) {
    do {
      try services.folio.settings.file.set(setting, to: value)
      switches[setting.name] = value
    } catch {
      services.dialogs.show(Problem(error))
    }
  }
}

extension Setting<Bool> {
  static let quotesOnly: Self = Self("app.quotes-only", default: false, help: "Answer with no language model.")
  static let keepsHistory: Self = Self("history", default: true, help: "The setting of that name in `folio config`.")
}

extension URL {
  /// A file that goes while the folder is being walked counts as empty.
  fileprivate func totalSize() throws -> Int {
    guard isPresent else { return 0 }
    return try FileManager.default.subpathsOfDirectory(atPath: path).reduce(0) { total, name in
      total + ((try? appending(path: name).resourceValues(forKeys: [.fileSizeKey]).fileSize) ?? 0)
    }
  }
}
