import FolioCore
import FolioText
import FolioValues
import Foundation
import TestSupport
import Testing

@testable import FolioStore

struct HistoryTests {
  @Test func anAnswerComesBackWholeAndOneThatCannotBeReadCostsNoOther() async throws {
    let stock = try Stock()
    let file = try stock.open()
    let id = try file.add("book", pages: ["one two"])
    try await file.ask("First?", citing: 1, of: id)
    var second = try await file.ask("Second?", citing: 1, of: id)
    try file.write { try $0.script("UPDATE history SET answer = '{}' WHERE question = 'First?'") }
    let entries = try await History(file: file).entries(in: Scope())
    second.furthestPages = [id: 1]
    #expect(entries.first?.answer == second)
    #expect(entries.map(\.answer.status) == [.answered, .insufficientContext])
  }

  @Test func anAnswerDoesNotWaitForAWriterAndIsNotLost() async throws {
    let stock = try Stock()
    let file = try stock.open()
    let id = try file.add("book", pages: ["heron"])
    let writer = try Connection(path: file.url.path, key: file.key.bytes, create: false)
    #expect(try writer.beginWriting())
    let answer = try await file.ask("Which bird?", citing: 1, of: id)
    #expect(try await file.questions() == ["Which bird?"])
    let spooled = try FileManager.default.contentsOfDirectory(
      at: stock.scratch["libraries"], includingPropertiesForKeys: nil
    )
    .filter { $0.path.contains(answer.id) }
    #expect(try spooled.map { try Data(contentsOf: $0).range(of: Data("heron".utf8)) } == [nil])

    writer.rollBack()
    #expect(try file.rateHistoryEntry(answer.id, helpful: true))
    #expect(try HistorySpool(file: file).records().isEmpty)
    #expect(try await file.questions() == ["Which bird?"])
  }

  @Test func aWriteThatMustWaitSaysForWhom() async throws {
    let stock = try Stock()
    let file = try stock.open()
    let id = try file.add("book", pages: ["one"])
    let writer = try Connection(path: file.url.path, key: file.key.bytes, create: false)
    #expect(try writer.beginWriting())
    try Data("1".utf8).write(to: URL(fileURLWithPath: file.url.path + "-writer"))
    async let setting: Void = offload { _ in try file.setPosition(1, ofDocument: id) }
    for _ in 0..<1_200 where stock.notices.withLock({ $0.isEmpty }) { try await Task.sleep(for: .milliseconds(100)) }
    writer.rollBack()
    try await setting
    #expect(stock.notices.withLock { $0.map { $0.hasPrefix("Waiting for process 1") } } == [true])
    #expect(try file.document(id: id)?.position == 1)
  }
}
