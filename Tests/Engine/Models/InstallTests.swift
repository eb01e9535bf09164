import FolioCore
import FolioLlama
import FolioModels
import FolioValues
import Foundation
import TestSupport
import Testing

struct InstallTests {
  private static let slowLaptop: Device = Device(memory: 16_000_000_000, speed: .scalar, threads: 2) { 10e9 }
  private static let fastLaptop: Device = Device(memory: 16_000_000_000, speed: .vector, threads: 4) { 50e9 }

  private let local: FakeHub
  private let tiny: InstalledModel
  private let gguf: Data

  init() async throws {
    local = try FakeHub([:])
    tiny = try await local.installer().install(TinyLlama.write(to: local.scratch["Tiny"]).path)
    gguf = try Data(contentsOf: local.folder.files(of: tiny)[0])
  }

  private func installer(_ hub: FakeHub, on device: Device = fastLaptop) -> ModelInstaller {
    var installer = hub.installer()
    installer.device = { device }
    return installer
  }

  private func failure(_ source: String, from hub: FakeHub) async throws -> FolioError? {
    let before = try hub.folder.installed()
    let error = await #expect(throws: FolioError.self) { try await installer(hub).install(source) }
    #expect(try hub.folder.installed() == before)
    #expect(try hub.folder.pausedDownloads().isEmpty)
    return error
  }

  @Test func safetensorsAreConvertedAndOnlyTheResultIsKept() async throws {
    let hub = try FakeHub(["acme/Tiny": TinyLlama.files()])
    let model = try await installer(hub).install("acme/Tiny:q4_0")
    #expect(model.name == "tiny-q4_0")
    #expect(model.licence == "mit")
    #expect(model.details?.architecture == "llama")
    #expect(model.details?.contextLength == 8_192)
    #expect(model.details?.parameters == 2 * TinyLlama.tokens.count * 32 + 7 * 32 * 32 + 3 * 32)
    let left = try FileManager.default.subpathsOfDirectory(atPath: hub.folder.url.path)
    #expect(!left.contains { $0.hasSuffix(".safetensors") || $0.hasSuffix(".part") })
    let requests = hub.server.requests.count
    #expect(try await installer(hub).install("https://huggingface.co/acme/tiny") == model)
    #expect(try await installer(hub).install("acme/Tiny:Q4_0") == model)
    #expect(try hub.folder.find("acme/Tiny") == model)
    #expect(hub.server.requests.count == requests)
  }

  @Test func hubThatRefusesTheBestModelLeadsToTheNext() async throws {
    let hub = try FakeHub(["HuggingFaceTB/SmolLM2-360M-Instruct": TinyLlama.files()])
    hub.fault.withLock { $0 = { if $0.target.contains("granite") || $0.target.contains("1.7B") { $1 = .init(403) } } }
    #expect(try await installer(hub).installRecommended().name == "smollm2-360m")
    let notices = hub.notices.withLock { $0 }
    #expect(notices.first?.contains("refused ibm-granite/granite-3.3-2b-instruct") == true)
    #expect(notices.last?.contains("smollm2-360m") == true)
    #expect(hub.consents.withLock { $0.first?.message.contains("a written answer will take about 1 s") } == true)
  }

  @Test func speedOfThisProcessorIsMeasured() throws {
    // The bounds are those of any processor, so that a wrong unit shows and a busy machine does not.
    #expect((1e7...1e13).contains(try #require(MatrixSpeed.perCore)))
  }

  @Test func draftHeadIsNotTakenForTheModel() {
    let sizes = ["MTP/mtp-m-Q8_0.gguf": 1, "eagle3-m-Q8_0.gguf": 1, "m-MTP-Q8_0.gguf": 9, "m-F16.gguf": 20]
    #expect(GGUFChoice.ranked(sizes, on: Self.slowLaptop).map(\.name) == ["m-MTP-Q8_0", "m-F16"])
  }

  @Test(arguments: [
    (Device(memory: 16_000_000_000, speed: .gpu, threads: 4), "granite-3.3-2b"),
    (Device(memory: 2_000_000_000, speed: .gpu, threads: 2), "smollm2-360m"), (fastLaptop, "granite-3.3-2b"),
    (Device(memory: 16_000_000_000, speed: .vector, threads: 1) { 45e9 }, "smollm2-1.7b"), (slowLaptop, "smollm2-360m"),
    (Device(memory: 500_000_000, speed: .scalar, threads: 1), "smollm2-135m"),
  ])
  func recommendationFollowsMemoryAndSpeed(device: Device, name: String) {
    #expect(Catalogue.recommended(on: device).first?.name == name)
  }

  @Test func repositoryWithManyFilesGetsASensiblePickShownFirst() async throws {
    let names = ["m-F16", "m-Q2_K", "m-Q4_K_M", "m-Q8_0", "mmproj-Q4_K_M"].map { "\($0).gguf" }
    let hub = try FakeHub(["acme/m": Dictionary(uniqueKeysWithValues: names.map { ($0, gguf) })])
    #expect(try await installer(hub).install("acme/m").name == "m-q4_k_m")
    #expect(hub.consents.withLock { $0.first?.message.contains("acme/m/m-Q4_K_M.gguf") } == true)
    #expect(try await installer(hub).install("acme/m:q2_k").source.path == "m-Q2_K.gguf")
    #expect(try await installer(hub).install("acme/m/m-F16.gguf").source.path == "m-F16.gguf")
    #expect(try await failure("acme/m/nope.gguf", from: hub)?.nextStep.contains("m-Q8_0.gguf") == true)
    #expect(#expect(throws: FolioError.self) { try hub.folder.find("acme/m") }?.code == .ambiguous)
    let sizes = ["a-Q8_0.gguf": 9_000_000_000, "a-Q4_K_M.gguf": 5_000_000_000, "b-Q8_0.gguf": 1]
    #expect(GGUFChoice.ranked(sizes, on: Self.slowLaptop).map(\.name) == ["b-Q8_0", "a-Q4_K_M", "a-Q8_0"])
  }

  @Test func splitModelIsInstalledWholeOrNotAtAll() async throws {
    let parts = try splitInTwo()
    let hub = try FakeHub(["acme/split": parts, "acme/half": parts.filter { $0.key.contains("00001-of") }])
    let model = try await installer(hub).install("acme/split/Q8_0/m-00002-of-00002.gguf")
    #expect(model.files.map(\.path) == parts.keys.sorted())
    #expect(model.details?.parameters == (tiny.details?.parameters ?? 0) + 32)
    #expect(try await failure("acme/half", from: hub)?.code == .corrupt)
  }

  /// The tiny model as the first part, with three keys put before its own, and a second part with one tensor.
  private func splitInTwo() throws -> [String: Data] {
    func bytes(_ value: some FixedWidthInteger) -> Data { withUnsafeBytes(of: value.littleEndian) { Data($0) } }
    func marked(_ file: Data, part: UInt16) -> Data {
      func key(_ name: String, _ type: UInt32) -> Data {
        bytes(UInt64(name.utf8.count)) + Data(name.utf8) + bytes(type)
      }
      let keys = [
        key("split.no", 2), bytes(part), key("split.count", 2), bytes(UInt16(2)), key("split.tensors.count", 5),
        bytes(Int32(13)),
        // This brings the addition to 96 bytes, so that the tensors stay aligned.
        key("z", 0), bytes(UInt8(0)),
      ].reduce(Data(), +)
      return file[..<16] + bytes(UInt64(file[16]) + 4) + keys + file[24...]
    }
    let extra = GGUFWriter.Tensor("blk.0.attn_q.bias", shape: [32]) { _ in Array(repeating: 0, count: 32) }
    try GGUFWriter(metadata: [:], tensors: [extra]).write(to: local.scratch["second"])
    let second = try Data(contentsOf: local.scratch["second"])
    return ["Q8_0/m-00001-of-00002.gguf": marked(gguf, part: 0), "Q8_0/m-00002-of-00002.gguf": marked(second, part: 1)]
  }

  @Test func modelTooLargeForTheDeviceIsWarnedOfBeforeTheDownloadAndTheLoad() async throws {
    let hub = try FakeHub(["acme/m": ["m.gguf": gguf]])
    let small = installer(hub, on: Device(memory: 500_000_000, speed: .vector, threads: 2))
    let model = try await small.install("acme/m")
    #expect(hub.consents.withLock { $0.first?.message.contains("this device can spare") } == true)
    try small.checkLoadable(model, contextSize: 4_096)
    #expect(hub.notices.withLock { $0.first?.contains("this device can spare") } == true)
    let smaller = installer(hub, on: Device(memory: 100_000_000, speed: .vector, threads: 2))
    #expect(
      #expect(throws: FolioError.self) { try smaller.checkLoadable(model, contextSize: 4_096) }?.code == .tooLarge)
  }

  @Test func twoBitHunyuanIsRefusedAndTheOrdinaryOneOffered() async throws {
    let error = try await failure("https://huggingface.co/AngelSlim/HY-1.8B-2Bit-GGUF", from: local)
    #expect(error?.code == .unsupported)
    #expect(error?.remedy == .installModel("hunyuan-1.8b"))
    #expect(local.server.requests.isEmpty)
  }

  @Test func modelThatCannotBeConvertedIsRefusedBeforeItsWeightsAreFetched() async throws {
    var odd = try TinyLlama.files()
    odd["tokenizer.json"] = Data("{}".utf8)
    let hub = try FakeHub([
      "acme/gpt": TinyLlama.files(changing: ["model_type": "gpt2"]), "acme/odd": odd,
      "acme/empty": ["README.md": Data("x".utf8)],
      "acme/zero": TinyLlama.files(changing: ["num_attention_heads": 0]),
    ])
    for name in ["gpt", "odd", "empty", "zero"] {
      #expect(try await failure("acme/\(name)", from: hub)?.code == .unsupported)
    }
    #expect(hub.requests(for: ".safetensors").isEmpty)
  }

  @Test func badLocalFileIsNamed() async throws {
    var unknown = gguf
    unknown.replaceSubrange(try #require(gguf.range(of: Data("llama".utf8))), with: Data("xlama".utf8))
    let cases: [(Data, FolioError.Code)] = [
      (Data(), .unsupported), (Data("<html>".utf8), .unsupported), (gguf.prefix(300), .corrupt),
      (gguf.dropLast(100), .corrupt), (unknown, .unsupported),
    ]
    for (data, code) in cases {
      try data.write(to: local.scratch["bad.gguf"])
      #expect(try await failure(local.scratch["bad.gguf"].path, from: local)?.code == code)
    }
    let base = try TinyLlama.write(to: local.scratch["base"], template: "{{ text }}")
    #expect(try await failure(base.path, from: local)?.cause.contains("no chat template") == true)
  }

  @Test func localFileIsCopiedCheckedAndRemoved() async throws {
    try gguf.write(to: local.scratch["Tiny.gguf"])
    let model = try await installer(local).install(local.scratch["Tiny.gguf"].path)
    #expect(model.name != tiny.name)
    try FileManager.default.removeItem(at: local.scratch["Tiny.gguf"])
    #expect(try await local.folder.damagedFiles(of: model).isEmpty)
    try gguf.dropLast().write(to: local.folder.files(of: model)[0])
    #expect(try await local.folder.damagedFiles(of: model) == ["Tiny.gguf"])
    #expect(
      #expect(throws: FolioError.self) { try installer(local).checkLoadable(model, contextSize: 512) }?.code == .corrupt
    )
    try await local.folder.remove(id: model.id)
    #expect(try local.folder.installed() == [tiny])
  }
}
