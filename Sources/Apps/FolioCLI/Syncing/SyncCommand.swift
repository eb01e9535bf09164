import FolioKit
import Foundation

private let folder: Parameter<String> = .argument("FOLDER", "A folder that your devices keep in step.")

extension Command {
  static let sync: Command = Command(
    "sync", "Share positions, notes and history between your devices.",
    details: """
      Each device writes one encrypted file into a folder that something else keeps in step. Documents do not \
      travel: add the same file on each device. With no subcommand, it syncs now.
      """,
    examples: ["folio sync start ~/Sync", "folio sync join ~/Sync", "folio sync"],
    subcommands: [
      Command("start", "Turn sync on, on the first device.", parameters: [folder]) { context in
        let library = try await context.library(creating: true)
        try await announce(library.startSyncing(through: context.file(at: context[folder])), context)
        context.console.paragraph("`folio sync code` prints the code for `folio sync join` on your other devices.")
      },
      Command("join", "Turn sync on with another device's code, read from standard input.", parameters: [folder]) {
        context in
        let (url, library) = (try context.file(at: context[folder]), try await context.library(creating: true))
        let code = try await context.questions.line("Sync code: ", hidden: true) ?? ""
        try await announce(library.startSyncing(through: url, code: code), context)
      },
      Command("code", "Print the code that another device needs.") { context in
        guard let status = try await context.library().syncStatus() else { throw FolioError.syncIsOff }
        context.console.print(Text(status.code))
        try context.console.json(["code": status.code])
      },
      Command("status", "Say whether and where this library syncs.", action: showStatus),
      Command("stop", "Turn sync off on this device.") { context in
        let library = try await context.library()
        guard try await library.syncStatus() != nil else { throw FolioError.syncIsOff }
        try await context.questions.confirm("This device forgets its sync code. The library and the folder stay.")
        try await library.stopSyncing()
        try await showStatus(context)
      },
    ]
  ) { context in try await announce(context.library().sync(), context) }
}

@Sendable private func showStatus(_ context: Context) async throws {
  let status = try await context.libraryIfAny()?.syncStatus()
  let last = status?.lastSynced?.ISO8601Format()
  try context.console.json(["on": status != nil, "folder": status?.folder.path, "lastSynced": last])
  guard let status else { return context.console.print("Sync is off.") }
  context.console.print("Syncing through \(status.folder.path). Last synced: \(last ?? "never").")
}

private func announce(_ report: SyncReport, _ context: Context) throws {
  try context.console.json([
    "sent": report.sent, "received": report.received, "devices": report.devices,
    "missingDocuments": report.missingDocuments, "incompleteFiles": report.incompleteFiles,
    "newerFiles": report.newerFiles,
  ])
  for sentence in report.sentences { context.console.paragraph(Text(sentence)) }
}
