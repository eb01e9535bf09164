import FolioKit

/// One line of `folio doctor`.
struct Finding: Sendable {
  enum Status: String, Sendable {
    case ok
    case warning
    case problem
  }

  let status: Status
  let topic: String
  /// What was found and, unless all is well, what to do about it.
  let detail: String

  init(_ status: Status, _ topic: String, _ detail: String) {
    self.status = status
    self.topic = topic
    self.detail = detail
  }
}

/// Looks at one part of the installation. An error that it throws is shown as a problem with `topic`.
struct Check: Sendable {
  let topic: String
  let run: @Sendable (Context) async throws -> [Finding]
}

private let rebuild: Parameter<Bool> = .flag("rebuild", "Make the library's indexes again from its stored originals.")
private let quick: Parameter<Bool> = .flag("quick", "With --rebuild, index keywords only.")

extension Command {
  static let doctor: Command = Command(
    "doctor", "Check the installation and every library.",
    details:
      "With --library, it checks only that library. The exit status is 1 when there is a problem; a warning leaves it 0.",
    parameters: [rebuild, quick]
  ) { context in
    if context[rebuild] { return try await context.rebuildLibrary(quick: context[quick]) }
    if context[quick] { throw context.misuse("--quick goes with --rebuild.") }
    var findings: [Finding] = []
    let others = context[.library] == nil ? installationChecks + modelChecks : []
    for check in others + [libraryCheck] {
      let found: [Finding]
      do {
        found = try await check.run(context)
      } catch {
        try Task.checkCancellation()
        found = [Finding(.problem, check.topic, FolioError(error).message)]
      }
      for finding in found { context.console.paragraph(finding.line, hanging: Finding.detailColumn) }
      findings += found
    }
    let healthy = !findings.contains { $0.status == .problem }
    if !healthy { context.markFailed() }
    try context.console.json(["healthy": healthy, "checks": findings.map(\.json)])
  }
}

extension Finding {
  fileprivate static let detailColumn: Int = 24

  fileprivate var json: JSONObject { ["topic": topic, "status": status.rawValue, "detail": detail] }

  fileprivate var line: Text {
    let style: Text.Style = status == .ok ? .success : status == .warning ? .warning : .failure
    let lead = Text(status.rawValue, style).padded(to: 9) + Text(topic, .bold).oneLine + " "
    return lead.padded(to: Self.detailColumn) + Text(detail).oneLine
  }
}
