import FolioCore
import FolioModels
import FolioValues
import Foundation
import TestSupport
import Testing

struct DownloadTests {
  private static let weights: Data = Data((0..<2_000).flatMap { Data("\($0),".utf8) }) + Data(count: 1_200_000)
  private let repository: String = "acme/encoder"
  private let hub: FakeHub

  init() throws {
    hub = try FakeHub([
      repository: [
        "config.json": Data(#"{"model_type": "bert"}"#.utf8), "tokenizer.json": Data("{}".utf8),
        "1_Pooling/config.json": Data("[]".utf8), "model.safetensors": Self.weights, "other.bin": Data("x".utf8),
      ]
    ])
  }

  private func installedWeights() async throws -> Data {
    try Data(contentsOf: await hub.installer().encoderFolder(repository).appendingPathComponent("model.safetensors"))
  }

  private func failure(_ installer: ModelInstaller? = nil) async throws -> FolioError.Code? {
    let error = await #expect(throws: FolioError.self) {
      try await (installer ?? hub.installer()).encoderFolder(repository)
    }
    #expect(try hub.folder.installed().isEmpty)
    return error?.code
  }

  @Test func installsOnceAndThenNeedsNoNetwork() async throws {
    let folder = try await hub.installer().encoderFolder(repository)
    #expect(try Data(contentsOf: folder.appendingPathComponent("1_Pooling/config.json")) == Data("[]".utf8))
    #expect(hub.requests(for: "other.bin").isEmpty)
    #expect(hub.consents.withLock { $0.map(\.bytes) } == [Self.weights.count + 26])
    let before = hub.server.requests.count
    #expect(try await hub.installer(agrees: false).encoderFolder(repository).path == folder.path)
    #expect(hub.server.requests.count == before)
    #expect(try hub.folder.installed().map(\.source.revision) == [FakeHub.commit])
  }

  @Test func nothingIsDownloadedWithoutConsent() async throws {
    #expect(try await failure(hub.installer(agrees: false)) == .consentNeeded)
    #expect(hub.requests(for: ".safetensors").isEmpty)
  }

  @Test func brokenDownloadResumesForAsLongAsItGainsGround() async throws {
    hub.spoil(".safetensors") { $1.cutAfter = 200_000 }
    #expect(try await installedWeights() == Self.weights)
    #expect(
      hub.requests(for: ".safetensors").map { $0.headers["range"] }.prefix(3) == [
        nil, "bytes=200000-", "bytes=400000-",
      ])
  }

  @Test func pausedDownloadIsNotListedAndResumesLater() async throws {
    hub.spoil(".safetensors") { ($1.cutAfter, $1.stalls) = (700_000, true) }
    let (events, report) = AsyncStream.makeStream(of: DownloadProgress.self)
    let installer = hub.installer { report.yield($0) }
    let task = Task { [repository] in try await installer.encoderFolder(repository) }
    _ = await events.first { $0.completedBytes > 500_000 }
    task.cancel()
    await #expect(throws: CancellationError.self) { try await task.value }
    #expect(try hub.folder.installed().isEmpty)
    hub.spoil("") { _, _ in }
    #expect(try await installedWeights() == Self.weights)
    #expect(hub.requests(for: ".safetensors").last?.headers["range"] != nil)
    #expect(hub.consents.withLock { $0.last?.message.contains("left of") } == true)
  }

  @Test func serverWithoutRangeSupportStartsAgain() async throws {
    hub.spoil(".safetensors") { request, reply in
      reply = .init(data: Self.weights)
      if request.headers["range"] == nil { reply.cutAfter = 5_000 }
    }
    #expect(try await installedWeights() == Self.weights)
    #expect(hub.requests(for: ".safetensors").count == 2)
  }

  @Test func serverThatAlwaysCutsTheFileShortEndsInAnError() async throws {
    hub.spoil(".safetensors") { $1 = .init(data: Self.weights.prefix(5_000)) }
    #expect(try await failure() == .connectionLost)
  }

  @Test(arguments: [".safetensors", "tokenizer.json"])
  func corruptFileIsNeverInstalled(name: String) async throws {
    hub.spoil(name) { $1.body[0] ^= 1 }
    #expect(try await failure() == .corrupt)
  }

  @Test func fileCorruptedOnceIsFetchedAgain() async throws {
    let isFirst = Locked(true)
    hub.spoil(".safetensors") { _, reply in
      if isFirst.withLock({ first in
        defer { first = false }
        return first
      }) {
        reply.body[9] ^= 1
      }
    }
    #expect(try await installedWeights() == Self.weights)
  }

  @Test func twoInstallsAtOnceDownloadOnce() async throws {
    async let first = installedWeights()
    async let second = installedWeights()
    #expect(try await [first, second] == [Self.weights, Self.weights])
    #expect(hub.requests(for: ".safetensors").count == 1)
  }

  @Test func fullDiskIsFoundBeforeTheDownload() async throws {
    var installer = hub.installer()
    installer.freeSpace = { _ in 1_000 }
    #expect(try await failure(installer) == .noSpace)
    #expect(hub.requests(for: ".safetensors").isEmpty)
  }

  @Test(arguments: [
    (401, "GatedRepo", "gated"), (401, "RepoNotFound", "not-found"), (403, "", "refused"), (429, "", "rate-limited"),
    (503, "", "server-error"),
  ])
  func eachRefusalIsNamed(status: Int, header: String, code: String) async throws {
    hub.spoil(".safetensors") { $1 = .init(status, headers: header.isEmpty ? [:] : ["X-Error-Code": header]) }
    #expect(try await failure()?.rawValue == code)
  }
}
