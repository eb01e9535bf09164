import FolioCore
import FolioKit
import FolioModels
import Foundation

private let chatName: Parameter<String> = .argument("NAME", "A saved chat.")
private let newFile: Parameter<String> = .argument("FILE", "The file to make.")
private let newName: Parameter<String> = .argument("NEW", "Its new name.")

extension Command {
  static let chats: Command = Command(
    "chats", "List, read, export, rename and delete saved chats.",
    details: "Saved chats are encrypted files in the workspace. Their names are not.",
    subcommands: [
      Command("list", "Show the saved chats, the latest first.", action: listChats),
      Command("show", "Print a saved chat.", parameters: [chatName]) { context in
        let chat = try context.folio.models.registry.savedChats.chat(named: context[chatName])
        for (index, turn) in chat.turns.enumerated() {
          if index > 0 { context.console.print() }
          context.console.show(turn)
        }
        try context.console.json(chat.summary.merging(["turns": chat.turns]))
      },
      Command(
        "export", "Write a saved chat to a plain JSON file.",
        details: "The file is not encrypted. Put it in the workspace's chats folder, and Folio takes it in again.",
        parameters: [chatName, newFile]
      ) { context in
        let chat = try context.folio.models.registry.savedChats.chat(named: context[chatName])
        try AtomicFile.create(context.file(at: context[newFile])) { try $0.write(contentsOf: chat.json()) }
        context.console.print("Wrote \(chat.name, .bold) to \(context[newFile]).")
        try context.console.json(["file": context[newFile]])
      },
      Command("rename", "Rename a saved chat.", parameters: [chatName, newName]) { context in
        try context.folio.models.registry.savedChats.rename(context[chatName], to: context[newName])
        context.console.print("Renamed to \(context[newName], .bold).")
        try context.console.json(["name": context[newName]])
      },
      Command("delete", "Delete a saved chat.", parameters: [chatName]) { context in
        let name = try context.folio.models.registry.savedChats.existing(context[chatName])
        try await context.questions.confirm("This deletes the saved chat “\(name)”.")
        try context.folio.models.registry.savedChats.delete(name)
        context.console.print("Deleted \(name, .bold).")
        try context.console.json(["deleted": name])
      },
    ], action: listChats)
}

@Sendable private func listChats(_ context: Context) throws {
  let chats = try context.folio.models.registry.savedChats.all()
  if chats.isEmpty {
    context.console.print("No chat is saved. In a chat, /save NAME keeps it.")
  } else {
    let day = Date.ISO8601FormatStyle(timeZone: .current).year().month().day()
    context.console.table(
      ["Name", "Turns", "Changed", "Begins"],
      chats.map {
        [
          Text($0.name), "\($0.turns.count)", Text(day.format($0.changed)),
          Text($0.turns.first?.message.prefix(200) ?? "").oneLine.truncated(to: 50),
        ]
      })
  }
  try context.console.json(["chats": chats.map(\.summary)])
}

extension SavedChat {
  fileprivate var summary: JSONObject {
    ["name": name, "created": created, "changed": changed, "turnCount": turns.count]
  }
}
