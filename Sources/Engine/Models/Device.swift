import FolioLlama
import FolioValues
import Foundation

/// What this machine can carry.
package struct Device: Sendable {
  /// Enough for a few passages or a long chat, and small enough for a phone's memory.
  package static let standardContext: Int = 4_096
  /// llama.cpp's work space, the encoders and Folio itself.
  private static let overhead: Int = 350_000_000
  /// A short answer as tokens to read: a prompt of 240, and a reply of 25, each of which costs as much as four.
  private static let tokensOfAnswer: Double = 340
  /// The share of the cores' measured speed that a whole model reaches.
  private static let efficiency: Double = 0.8
  /// Eight-bit weights take this much longer than four-bit ones.
  private static let eightBitCost: Double = 1.5
  /// The quote is on the screen meanwhile. Two cores with AVX2 stay well within this with a 2B model, and the next
  /// smaller one answers worse.
  private static let longestWait: Duration = .seconds(20)
  /// Where speed is not measured, as on a GPU.
  private static let largestUnmeasured: Int = 4_500_000_000

  package let memory: Int
  package let speed: LlamaBackend.Speed
  package let threads: Int
  /// Multiplications a second on one core. It is measured only when asked for.
  private let coreSpeed: @Sendable () -> Double?

  package init(
    memory: Int, speed: LlamaBackend.Speed, threads: Int, coreSpeed: @escaping @Sendable () -> Double? = { nil }
  ) {
    self.memory = memory
    self.speed = speed
    self.threads = threads
    self.coreSpeed = coreSpeed
  }

  package static var current: Device {
    // In a container, the limit is the control group's.
    let limit = kernelFile("/sys/fs/cgroup/memory.max").flatMap {
      Int($0.dropLast())
    }
    return Device(
      memory: min(Int(clamping: ProcessInfo.processInfo.physicalMemory), limit ?? .max), speed: LlamaBackend.speed,
      threads: LlamaBackend.threads, coreSpeed: { MatrixSpeed.perCore })
  }

  /// iOS ends an app that takes much more than half of the memory; elsewhere other programs need the rest.
  package var spareMemory: Int { memory / 100 * 55 }

  /// About how long a short answer takes from a model with so many weights, in a file of this size.
  package func wait(parameters: Int, bytes: Int) -> Duration? {
    guard speed != .gpu, parameters > 0, let coreSpeed = coreSpeed() else { return nil }
    let work = Self.tokensOfAnswer * Double(parameters) * (bytes > parameters ? Self.eightBitCost : 1)
    return .seconds(min(86_400, work / (coreSpeed * Double(threads) * Self.efficiency)))
  }

  func remark(onWaitFor parameters: Int, bytes: Int) -> String? {
    wait(parameters: parameters, bytes: bytes).map { "On this device a written answer will take about \($0.roughly)." }
  }

  /// Without a measure of the cache, a fifth of the weights is typical at the standard context.
  static func memoryNeeded(weights: Int, cache: Int? = nil) -> Int { weights + (cache ?? weights / 5) + overhead }

  func fit(memory needed: Int, parameters: Int, bytes: Int) -> ModelFit {
    guard needed <= spareMemory else { return .tooLarge }
    let isSlow = wait(parameters: parameters, bytes: bytes).map { $0 > Self.longestWait }
    return isSlow ?? (parameters > Self.largestUnmeasured) ? .slow : .good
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
    device.fit(
      memory: memoryNeeded(contextSize: Device.standardContext), parameters: details?.parameters ?? 0, bytes: bytes)
  }
}
