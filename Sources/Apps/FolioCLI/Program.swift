import FolioCore
import FolioKit
import Foundation

/// Runs one command line and gives its exit status.
package struct Program: Sendable {
  let environment: [String: String]
  let streams: Streams
  var root: Command = .root
  let interruption: Interruption = Interruption()

  package static func main() async -> Never {
    let program = Program(environment: ProcessInfo.processInfo.environment, streams: .standard)
    let signals = Signals(interrupting: program.interruption)
    signals.exit(await program.run(Array(CommandLine.arguments.dropFirst())))
  }

  func run(_ words: [String]) async -> Int32 {
    let parsed = Result { try Invocation(parsing: words, with: root) }
    // A line that does not parse may still have asked for JSON.
    let wantsJSON = (try? parsed.get()[.json]) ?? words.prefix { $0 != "--" }.contains("--json")
    let console = Console(
      streams: streams, environment: environment, wantsJSON: wantsJSON, onOutputFailure: interruption.stopAll)
    defer { console.endProgress() }
    do {
      let invocation = try parsed.get()
      let succeeded = try await interruption.catching { try await perform(invocation, on: console) }
      if !console.printedJSON { try console.json([:]) }
      if let failure = console.outputFailure { throw failure }
      return succeeded ? 0 : 1
    } catch {
      // The reader of a pipe, such as `head`, has all that it wants.
      if (console.outputFailure as? POSIXError)?.code == .EPIPE { return 0 }
      return report(FolioError(console.outputFailure ?? error), on: console)
    }
  }

  private func perform(_ invocation: Invocation, on console: Console) async throws -> Bool {
    if invocation[.version] {
      console.print("folio \(Folio.version)")
      try console.json(["version": Folio.version])
      return true
    }
    guard !invocation[.help], let action = invocation.command.action else {
      let help = invocation.command.help(path: invocation.path, width: min(console.width, 100))
      console.print(help)
      try console.json(["help": help.rendered(inColour: false)])
      return true
    }
    let trace: @Sendable (String) -> Void = { console.prompt("\($0, .dim)\n") }
    return try await Trace.$sink.withValue(invocation[.verbose] ? Trace.Sink(trace) : nil) {
      let context = try Context(
        invocation: invocation, console: console, interruption: interruption, environment: environment)
      try await action(context)
      try await context.settle()
      return !context.hasFailed
    }
  }

  private func report(_ error: FolioError, on console: Console) -> Int32 {
    console.note("\("folio:", .failure) \(error.cause)\n\(error.advice)")
    // Two strings always encode.
    try? console.json(["error": error.json])
    return error.code == .usage ? 2 : 1
  }
}

extension FolioError {
  var json: JSONObject { ["code": code, "message": message] }
}
