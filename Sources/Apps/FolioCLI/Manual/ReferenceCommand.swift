import Foundation

private let man: Parameter<Bool> = .flag("man", "As a manual page.")

extension Command {
  static let reference: Command = Command(
    "reference", "Print the help of every command, as Markdown.", parameters: [man],
    examples: ["folio reference --man > folio.1"]
  ) { context in
    let reference = Reference(of: .root)
    let text = context[man] ? reference.manualPage(dated: Date()) : reference.markdown
    context.console.write(Text(text))
    try context.console.json(["reference": text])
  }
}
