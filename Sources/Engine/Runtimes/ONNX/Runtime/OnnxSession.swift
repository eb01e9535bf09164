import COnnxRuntime
import FolioValues
import Foundation

/// The library's function table and its one environment, which live as long as the process.
package struct OnnxRuntime: @unchecked Sendable {
  static let shared: Result<OnnxRuntime, FolioError> = Result { try OnnxRuntime() }.mapError(FolioError.init)

  package static var version: String {
    OrtGetApiBase()?.pointee.GetVersionString().map(String.init(cString:)) ?? "unknown"
  }

  let api: OrtApi
  private(set) var environment: OpaquePointer?
  private(set) var memory: OpaquePointer?

  private init() throws {
    guard let api = OrtGetApiBase()?.pointee.GetApi(UInt32(ORT_API_VERSION))?.pointee else {
      throw FolioError(
        .unsupported, "ONNX Runtime \(Self.version) is too old.", next: "Install Folio again.", remedy: .reinstall)
    }
    self.api = api
    var (environment, memory): (OpaquePointer?, OpaquePointer?)
    try check(api.CreateEnv(ORT_LOGGING_LEVEL_FATAL, "folio", &environment))
    try check(api.DisableTelemetryEvents(environment))
    try check(api.CreateCpuMemoryInfo(OrtDeviceAllocator, OrtMemTypeDefault, &memory))
    (self.environment, self.memory) = (environment, memory)
  }

  func check(_ status: OpaquePointer?) throws {
    guard let status else { return }
    defer { api.ReleaseStatus(status) }
    let message = api.GetErrorMessage(status).map(String.init(cString:)) ?? "no reason given"
    throw FolioError(
      .failed, "ONNX Runtime failed: \(message)", next: "Remove the encoder, so that it is downloaded again.",
      remedy: .removeModel)
  }
}

/// One loaded graph. It runs on the calling thread, and many threads may call it at once.
final class OnnxSession: @unchecked Sendable {
  private let runtime: OnnxRuntime
  private let session: OpaquePointer?

  init(graph: URL) throws {
    runtime = try OnnxRuntime.shared.get()
    let api = runtime.api
    var (options, session): (OpaquePointer?, OpaquePointer?)
    try runtime.check(api.CreateSessionOptions(&options))
    defer { api.ReleaseSessionOptions(options) }
    try runtime.check(api.SetIntraOpNumThreads(options, 1))
    // A plan is kept for each input shape, and nearly every text has a length of its own.
    try runtime.check(api.DisableMemPattern(options))
    try runtime.check(api.DisableCpuMemArena(options))
    try runtime.check(api.SetSessionGraphOptimizationLevel(options, ORT_ENABLE_EXTENDED))
    try runtime.check(api.CreateSession(runtime.environment, graph.path, options, &session))
    self.session = session
  }

  deinit { runtime.api.ReleaseSession(session) }

  func run(_ input: inout [Float], shape: [Int64]) throws -> [Float] {
    let api = runtime.api
    var (value, result, info): (OpaquePointer?, OpaquePointer?, OpaquePointer?)
    defer {
      api.ReleaseValue(value)
      api.ReleaseValue(result)
      api.ReleaseTensorTypeAndShapeInfo(info)
    }
    try input.withUnsafeMutableBytes { bytes in
      try runtime.check(
        api.CreateTensorWithDataAsOrtValue(
          runtime.memory, bytes.baseAddress, bytes.count, shape, shape.count, ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT,
          &value))
      try OnnxGraph.input.withCString { inputName in
        try OnnxGraph.output.withCString { outputName in
          try runtime.check(api.Run(session, nil, [inputName], [value], 1, [outputName], 1, &result))
        }
      }
    }
    var count = 0
    var data: UnsafeMutableRawPointer?
    try runtime.check(api.GetTensorTypeAndShape(result, &info))
    try runtime.check(api.GetTensorShapeElementCount(info, &count))
    try runtime.check(api.GetTensorMutableData(result, &data))
    return Array(UnsafeBufferPointer(start: data?.assumingMemoryBound(to: Float.self), count: count))
  }
}
