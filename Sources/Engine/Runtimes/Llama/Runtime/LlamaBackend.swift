import CLlama
import FolioCore
import Foundation

/// The linked llama.cpp: started once, and asked what it can do.
package enum LlamaBackend {
  /// How fast this build multiplies matrices, which decides how large a model is pleasant to use.
  package enum Speed: Sendable {
    case scalar
    case vector
    case gpu
  }

  private static let vectorFeatures: Set<String> = [
    "AVX", "AVX2", "AVX512", "NEON", "SVE", "RISCV_V", "VSX", "VXE", "LASX",
  ]

  /// llama.cpp says why something failed only in its log, which would otherwise go to standard error.
  private static let errors: Locked<[ObjectIdentifier: String]> = Locked([:])

  private static let started: Void = {
    llama_log_set(
      { level, text, _ in
        guard level == GGML_LOG_LEVEL_ERROR, let text else { return }
        LlamaBackend.errors.withLock { errors in
          let thread = ObjectIdentifier(Thread.current)
          if errors[thread] == "" { errors[thread] = String(cString: text) }
        }
      }, nil)
    #if os(Linux)
      // Unless this is set, ggml has idle OpenMP threads spin for 200 ms, which on a busy machine starves the others.
      setenv("KMP_BLOCKTIME", "200us", 0)
      // The code for each processor is a plug-in beside the library, and ggml takes the best that it can run.
      if ggml_backend_dev_by_type(GGML_BACKEND_DEVICE_TYPE_CPU) == nil, let library {
        ggml_backend_load_all_from_path(library.deletingLastPathComponent().path)
      }
    #elseif os(macOS)
      // With residency sets, ggml aborts a process that exits while a model is loaded.
      setenv("GGML_METAL_NO_RESIDENCY", "1", 0)
    #endif
    llama_backend_init()
  }()

  /// Runs a call into llama.cpp, and gives the first error that it logged on this thread.
  static func logging<Value>(_ work: () -> Value) -> (value: Value, reason: String) {
    started
    let thread = ObjectIdentifier(Thread.current)
    errors.withLock { $0[thread] = "" }
    let value = work()
    let line = errors.withLock { $0.removeValue(forKey: thread) } ?? ""
    let reason = line.components(separatedBy: ": ").dropFirst().joined(separator: ": ")
    return (value, reason.isEmpty ? "no reason given" : reason.trimmingCharacters(in: .whitespacesAndNewlines))
  }

  package static var ggmlVersion: String { String(cString: ggml_version()) }

  /// The file that was loaded, where the system tells.
  package static var library: URL? {
    let maps = kernelFile("/proc/self/maps") ?? ""
    let line = maps.split(separator: "\n").first { $0.contains("/libllama.so") }
    return line.map { URL(fileURLWithPath: String($0.drop { $0 != "/" })) }
  }

  /// The instruction sets and options that the CPU code was compiled with.
  package static var cpuFeatures: [String] {
    started
    guard let device = ggml_backend_dev_by_type(GGML_BACKEND_DEVICE_TYPE_CPU),
      let registry = ggml_backend_dev_backend_reg(device),
      let address = ggml_backend_reg_get_proc_address(registry, "ggml_backend_get_features"),
      var feature = unsafeBitCast(address, to: ggml_backend_get_features_t.self)(registry)
    else { return [] }
    var names: [String] = []
    while let name = feature.pointee.name {
      names.append(String(cString: name))
      feature += 1
    }
    return names
  }

  package static var gpus: [String] { devices(GGML_BACKEND_DEVICE_TYPE_GPU) + devices(GGML_BACKEND_DEVICE_TYPE_IGPU) }

  /// BLAS libraries, which read the prompt but do not write the reply.
  package static var accelerators: [String] { devices(GGML_BACKEND_DEVICE_TYPE_ACCEL) }

  package static var speed: Speed {
    !gpus.isEmpty ? .gpu : vectorFeatures.isDisjoint(with: cpuFeatures) ? .scalar : .vector
  }

  package static func knowsTensorType(_ name: String) -> Bool {
    (0..<GGML_TYPE_COUNT.rawValue).compactMap { ggml_type_name(ggml_type($0)) }.contains { String(cString: $0) == name }
  }

  /// Slow cores hold the fast ones back, and past eight threads memory is the limit.
  package static var threads: Int {
    var count = ProcessInfo.processInfo.activeProcessorCount
    #if canImport(Darwin)
      var (fast, size) = (Int32(0), MemoryLayout<Int32>.size)
      if sysctlbyname("hw.perflevel0.physicalcpu", &fast, &size, nil, 0) == 0, fast > 0 { count = Int(fast) }
    #else
      // Foundation counts the cores that `taskset` or a container's cpuset has taken away.
      let mask = kernelFile("/proc/self/status")?.split(separator: "\n").first { $0.hasPrefix("Cpus_allowed:") }
      let allowed = mask?.drop { $0 != ":" }.compactMap(\.hexDigitValue).reduce(0) { $0 + $1.nonzeroBitCount }
      count = max(1, min(count, allowed ?? count))
      let sharesCores = kernelFile("/sys/devices/system/cpu/smt/active") == "1\n"
      if sharesCores, count > 4 { count = max(4, count / 2) }
    #endif
    return min(8, count)
  }

  private static func devices(_ type: ggml_backend_dev_type) -> [String] {
    started
    return (0..<ggml_backend_dev_count()).compactMap { ggml_backend_dev_get($0) }
      .filter { ggml_backend_dev_type($0) == type }.map { String(cString: ggml_backend_dev_description($0)) }
  }
}

/// The text of a file under /proc or /sys, whose stated size is not its length. Nil where there is none.
package func kernelFile(_ path: String) -> String? {
  guard let file = FileHandle(forReadingAtPath: path) else { return nil }
  var text = Data()
  while let more = try? file.read(upToCount: 65_536), !more.isEmpty { text += more }
  return String(decoding: text, as: UTF8.self)
}
