import FolioCore
import FolioKit
import Foundation
import Testing

@testable import FolioCLI

@Suite struct TerminalTests {
  @Test func controlCharactersNeverReachTheTerminal() throws {
    let hostile = "a\u{1B}[2Jb\u{9B}c\rd\u{7}e\u{202E}f\u{0}"
    #expect(("\(hostile, .bold)" as Text).rendered(inColour: true) == "\u{1B}[1ma[2Jbcdef\u{1B}[0m")
    let line = try (["text": hostile, "none": Int?.none] as JSONObject).line()
    #expect(line == #"{"none":null,"text":"a\u001b[2Jb\u009bc\rd\u0007e\u202ef\u0000"}"#)
  }

  @Test func streamedTextWrapsLikeWholeText() {
    let text = "Check the tyre pressure monthly.\n\n轮胎气压应当每个月检查一次"
    var wrapper = LineWrapper(width: 14, indent: 2)
    let streamed = text.map { wrapper.append(Text(String($0))) }.joined() + wrapper.finish()
    #expect(streamed == Text(text).wrapped(to: 14, indent: 2))
    #expect(streamed == "  Check the\n  tyre\n  pressure\n  monthly.\n\n  轮胎气压应当\n  每个月检查一\n  次")
  }

  @Test func tableAlignsWideCharactersAndFitsTheTerminal() {
    let table = Table(header: ["NAME", "N"], rows: [["图书", "1"], ["a very long\nname", "22"]])
    #expect(table.text(width: 14).rendered(inColour: false) == "NAME         N\n图书         1\na very lo…  22")
  }

  @Test(arguments: [(80, "", true), (80, "1", false), (nil, "", false)])
  func colourIsOnlyForTerminalsThatWantIt(columns: Int?, noColour: String, isColoured: Bool) async throws {
    var shell = try Shell()
    (shell.columns, shell.environment["NO_COLOR"]) = (columns, noColour)
    #expect(await shell.run("--help").output.contains("\u{1B}") == isColoured)
  }

  @Test(arguments: [(POSIXErrorCode.EPIPE, Int32(0)), (.ENOSPC, 1)])
  func closedPipeEndsQuietlyButAFullDiskDoesNot(code: POSIXErrorCode, status: Int32) async {
    let said = Locked("")
    let streams = Streams(
      output: Streams.Output(columns: { nil }, write: { _ in throw POSIXError(code) }),
      error: Streams.Output(columns: { nil }, write: { more in said.withLock { $0 += more } }), isInteractive: false,
      readLine: { _ in nil })
    let endless = Command("folio", "") { context in
      context.console.print("line")
      try await Task.sleep(for: .seconds(600))
    }
    #expect(await Program(environment: [:], streams: streams, root: endless).run([]) == status)
    #expect(said.withLock { $0.isEmpty } == (status == 0))
  }

  @Test func interruptStopsOnlyTheInnermostWork() async throws {
    let interruption = Interruption()
    let survived = try await interruption.catching {
      await #expect(throws: CancellationError.self) {
        try await interruption.catching {
          #expect(!interruption.interrupt())
          try await Task.sleep(for: .seconds(600))
        }
      }
      return !Task.isCancelled
    }
    #expect(survived)
  }

  @Test(arguments: [(["a"], 1), (["y", "y"], 2)])
  func oneReplyCanAllowEveryDownloadButNoProvider(replies: [String], questions: Int) async throws {
    var shell = try Shell()
    shell.columns = 80
    shell.root = Command("folio", "") { context in
      for kind in [ConsentRequest.Kind.download, .download, .remoteProvider] {
        try await context.folio.configuration.models.require(ConsentRequest(kind: kind, subject: "", message: "Plan."))
      }
    }
    let outcome = await shell.run([], input: replies)
    #expect(outcome.error.ranges(of: "[y/a/N]").count == questions)
    #expect(outcome.status == 1)
    #expect(outcome.error.contains("[y/N]"))
  }

  @Test func quantitiesReadNaturally() {
    #expect([1, 1_234_567].map { $0.counted("page") } == ["1 page", "1,234,567 pages"])
    #expect([999, 1000, 999_600, 34_000_000].map(\.asFileSize) == ["999 bytes", "1.0 kB", "1.0 MB", "34 MB"])
    #expect([0, 100, 4800].map { Duration.seconds($0).roughly } == ["1 s", "2 min", "1 h 20 min"])
  }
}
