import FolioCore
import Foundation
import TestSupport
import Testing

@testable import FolioFormats
@testable import FolioText

struct WholeFileTests {
  @Test func mappedBytesAreWholeAndLeaveNoFileToOpen() throws {
    let scratch = try ScratchFolder()
    let source = [UInt8](Data(String(repeating: "0123456789ab", count: 200_000).utf8))
    let mapped = try source.mapped(in: scratch.url, stop: StopSignal())
    #expect(try FileManager.default.contentsOfDirectory(atPath: scratch.url.path).isEmpty)
    #expect(try mapped == Data(source) && source.inMemory(stop: StopSignal()) == mapped)
  }
}
