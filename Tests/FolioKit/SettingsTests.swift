import FolioCore
import Foundation
import TestSupport
import Testing

@testable import FolioKit

@Suite struct SettingsTests {
  private let size: Setting<Int> = Setting("size", default: 5, in: 1...100, help: "")
  private let weight: Setting<Double> = Setting("weight", default: 0.5, in: 0...1, help: "")
  private let flag: Setting<Bool> = Setting("flag", default: false, help: "")
  private let prompt: Setting<String> = Setting("prompt", default: "", help: "")
  private let scratch: ScratchFolder
  private let settings: Settings

  init() throws {
    scratch = try ScratchFolder()
    settings = Settings(file: SettingsFile(scratch["settings.json"]), known: [size, weight, flag, prompt])
  }

  @Test(arguments: [("size", "7", "7"), ("weight", ".25", "0.25"), ("flag", "on", "true"), ("prompt", "42", "42")])
  func typedTextBecomesAValueAndResets(name: String, text: String, shown: String) throws {
    try settings.set(text, named: name)
    #expect(try settings.entry(named: name).value == shown)
    try settings.reset(named: name)
    #expect(try settings.entries().allSatisfy(\.isDefault))
  }

  @Test(arguments: [
    ("size", "0"), ("size", "1.5"), ("size", "1e99"), ("weight", "nan"), ("flag", "maybe"), ("sizes", "1"),
  ])
  func wrongValueOrNameIsAUsageError(name: String, text: String) {
    #expect(#expect(throws: FolioError.self) { try settings.set(text, named: name) }?.code == .usage)
  }

  @Test func keysOfANewerReleaseSurviveAChange() throws {
    try scratch.write(#"{"future": {"list": [1, 2.5, null, true, "x"]}}"#, to: "settings.json")
    try settings.file.set(size, to: 9)
    let text = try String(contentsOf: scratch["settings.json"], encoding: .utf8).filter { !$0.isWhitespace }
    #expect(text == #"{"future":{"list":[1,2.5,null,true,"x"]},"size":9}"#)
  }

  @Test func brokenFileIsReportedAndNeverOverwritten() throws {
    try scratch.write("{oops", to: "settings.json")
    #expect(#expect(throws: FolioError.self) { try settings.file.set(size, to: 9) }?.code == .corrupt)
    #expect(try String(contentsOf: scratch["settings.json"], encoding: .utf8) == "{oops")
  }

  @Test func changesAtOnceAreAllKept() async throws {
    try await withThrowingTaskGroup(of: Void.self) { group in
      for _ in 0..<20 { group.addTask { try await offload { _ in try settings.file.update(size) { $0 += 1 } } } }
      try await group.waitForAll()
    }
    #expect(try settings.file.value(size) == 25)
  }

  @Test func everyKnownSettingHasAUniqueNameAndAValidDefault() throws {
    let real = try ScratchHome.open(scratch["home"]).settings
    let entries = try real.entries()
    #expect(Set(entries.map(\.name)).count == entries.count)
    for entry in entries { try real.set(entry.defaultValue, named: entry.name) }
    #expect(try real.entries() == entries)
  }
}
