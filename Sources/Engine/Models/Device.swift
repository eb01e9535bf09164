import FolioLlama
import FolioValues
import Foundation

/// What this machine can carry.
package struct Device: Sendable {
  /// Enough for a few passages or a long chat, and small enough for a phone's memory.
  package static let standardContext: Int = 4_096
  /// llama.cpp's work space, the encoders and Folio itself.
  private static let overhead: Int = 350_000_000

  package let memory: Int
  package let speed: LlamaBackend.Speed
  package let threads: Int

  package init(memory: Int, speed: LlamaBackend.Speed, threads: Int) {
    self.memory = memory
    self.speed = speed
    self.threads = threads
  }

  package static var current: Device {
    // In a container, the limit is the control group's.
    let limit = kernelFile("/sys/fs/cgroup/memory.max").flatMap {
      Int($0.dropLast())
    }
    return Device(
      memory: min(Int(clamping: ProcessInfo.processInfo.physicalMemory), limit ?? .max), speed: LlamaBackend.speed,
      threads: LlamaBackend.threads)
  }

  /// iOS ends an app that takes much more than half of the memory; elsewhere other programs need the rest.
  package var spareMemory: Int { memory / 100 * 55 }

  /// The largest model that still writes about ten tokens a second and reads a few passages in seconds.
  var comfortableParameters: Int {
    switch speed {
    case .gpu: 4_500_000_000
    case .vector: threads >= 8 ? 4_500_000_000 : threads >= 4 ? 2_100_000_000 : 1_000_000_000
    case .scalar: 1_000_000_000
    }
  }

  /// Without a measure of the cache, a fifth of the weights is typical at the standard context.
  static func memoryNeeded(weights: Int, cache: Int? = nil) -> Int { weights + (cache ?? weights / 5) + overhead }

  func fit(memory needed: Int, parameters: Int) -> ModelFit {
    needed > spareMemory ? .tooLarge : parameters > comfortableParameters ? .slow : .good
  }

  package func warning(for name: String, needing needed: Int) -> String? {
    guard needed > spareMemory else { return nil }
    return
      "Warning: \(name) needs about \(needed.asFileSize) of memory, and this device can spare about \(spareMemory.asFileSize)."
  }
}

extension InstalledModel {
  /// About how much memory the model takes with a context of this many tokens.
  package func memoryNeeded(contextSize: Int) -> Int {
    Device.memoryNeeded(
      weights: bytes,
      cache: details.map { min($0.cacheBytesPerToken, 1 << 30) * min(contextSize, $0.contextLength, 1 << 24) })
  }

  package func fit(on device: Device) -> ModelFit {
    device.fit(memory: memoryNeeded(contextSize: Device.standardContext), parameters: details?.parameters ?? 0)
  }
}
