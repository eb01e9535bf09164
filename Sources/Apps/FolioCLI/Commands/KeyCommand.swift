import FolioCore
import FolioKit
import Foundation

private let newFile: Parameter<String> = .argument("FILE", "The file to make.")
private let keyFile: Parameter<String> = .argument("FILE", "A file from `folio key export`.")
private let removal: Parameter<Bool> = .flag("remove", "Take the passphrase away.")

extension Command {
  static let key: Command = Command(
    "key", "Back up the libraries' keys, or put a passphrase on them.",
    details:
      "Each library is encrypted with a key of its own. Without that key, a backup of the library cannot be read.",
    subcommands: [
      Command(
        "export", "Write the keys of all libraries and saved chats, or that of --library, to a file.",
        details: "The file is not encrypted. Keep it apart from the backup that it opens.", parameters: [newFile]
      ) { context in
        let names = try await context.folio.exportKeys(
          ofLibrary: context[.library], to: context.file(at: context[newFile]))
        context.console.paragraph(
          "Wrote the keys of \(names.count.counted("library", plural: "libraries")) to \(context[newFile]). The file is not encrypted: keep it safe, and apart from your backup of \(context.folio.paths.libraries.path)."
        )
        try context.console.json(["file": context[newFile], "libraries": names])
      },
      Command("import", "Take in exported keys, so that a backup opens here.", parameters: [keyFile]) { context in
        let keys = try await context.folio.importKeys(from: context.file(at: context[keyFile]))
        for key in keys {
          let next = key.isPresent ? "" : " Now copy the library's files into \(context.folio.paths.libraries.path)."
          context.console.paragraph("Imported the key of “\(Text(key.library).oneLine)”.\(next)")
        }
        try context.console.json([
          "libraries": keys.map { ["name": $0.library, "present": $0.isPresent] as JSONObject }
        ])
      },
      Command(
        "passphrase", "Set, change or remove the passphrase on all keys.",
        details: """
          Folio then asks for it, or reads FOLIO_PASSPHRASE, whenever it opens a library. The new passphrase is asked \
          for on a terminal, and is otherwise the first line of standard input. Only an exported key can get past a \
          forgotten one.
          """, parameters: [removal], action: setPassphrase),
    ])

  static let erase: Command = Command(
    "erase", "Delete all of Folio's data and keys.",
    details: "Downloaded models stay: `folio model remove` deletes them."
  ) { context in
    guard context[.library] == nil else {
      throw context.misuse("`erase` deletes every library. `library delete` deletes one.")
    }
    let paths = context.folio.paths
    try await context.questions.confirm(
      """
      This deletes every library in \(paths.libraries.path), all notes, tasks and chats in \(paths.workspace.path), \
      the settings, and every key and token. It cannot be undone.
      """, question: "Erase everything?")
    try await context.folio.erase()
    context.console.paragraph("Erased. Downloaded models, which hold nothing of yours, stay in \(paths.models.path).")
    try context.console.json(["erased": true])
  }
}

@Sendable private func setPassphrase(_ context: Context) async throws {
  try await offload { _ in try context.folio.secrets.unlock() }
  let passphrase = context[removal] ? nil : try await context.questions.line("New passphrase: ", hidden: true) ?? ""
  if passphrase?.isEmpty == false, context.console.streams.isInteractive,
    try await context.questions.line("Once more: ", hidden: true) != passphrase
  {
    throw FolioError.passphrasesDiffer
  }
  try await context.folio.setPassphrase(passphrase)
  context.console.paragraph(
    passphrase == nil
      ? "The keys have no passphrase now."
      : "The passphrase is set. If you forget it, only `folio key export`'s file can open the libraries.")
  try context.console.json(["passphrase": passphrase != nil])
}
