import FolioKit
import Foundation
import TestSupport
import Testing

@Suite struct IndexingTests {
  @Test func hugeWordAndPassagePastTheEncodersWindowAreIndexed() async throws {
    let scratch = try ScratchFolder()
    var configuration = Folio.Configuration(
      home: scratch["home"], modelsFolder: Checkout.models, environment: ["FOLIO_KEY_STORE": "file"])
    configuration.models = ModelHandlers(consent: { _ in true })
    let library = try await Folio.open(configuration).activeLibrary()
    // Each code is many tokens, so one passage of them is far longer than the window.
    let codes = (0..<60).map { "the q\($0)zx7vk3jw9qz5xj2kq8" }.joined(separator: " ")
    let text = "This is the " + String(repeating: "x", count: 5000) + " word.\u{C}\(codes) and a heron."
    let document = try await library.add(scratch.write(text, to: "awkward.txt"))
    #expect(document.state == .ready)
    #expect(document.hasVectors)
    #expect(try await library.faults().isEmpty)
    #expect(try await library.occurrences(of: "heron").count == 1)
    #expect(try await library.pages(of: document).first?.text.count == 5018)
  }
}
