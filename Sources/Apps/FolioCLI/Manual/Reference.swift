/// The whole manual of the command line, in a form that Markdown and a manual page are both made from.
struct Reference {
  enum Block {
    case heading(String)
    case subheading(String)
    /// Backticks mark code.
    case paragraph(String)
    case code([String])
    case terms(title: String, [(term: String, meaning: String)])
  }

  private static let variables: [(term: String, meaning: String)] = [
    (
      "FOLIO_HOME", "Libraries, settings and the workspace. Default: `folio` in `XDG_DATA_HOME` or in `~/.local/share`."
    ),
    ("FOLIO_MODELS", "Downloaded models. Default: `models` in `FOLIO_HOME`."),
    ("FOLIO_KEY_STORE", "`file` keeps keys in files, even where there is a keyring, and asks for no passphrase."),
    ("FOLIO_PASSPHRASE", "The passphrase of the keys. With no keyring, it becomes that when a key is made."),
    ("FOLIO_PDF_HELPER", "The path of `folio-pdf`, if it is neither beside the program nor in `../libexec`."),
    ("HF_ENDPOINT, HF_TOKEN", "Another model hub, and a token for gated models."),
    ("OLLAMA_HOST", "Where Ollama listens."),
    ("SSL_CERT_FILE", "On Linux, a file of certificate authorities in place of the system's."),
    ("NO_COLOR", "Turns colour off."),
  ]

  private static let statuses: [(term: String, meaning: String)] = [
    ("0", "Done, which includes finding that the documents hold no answer."),
    ("1", "Failed. Standard error has the cause and the next step; `--json` adds an `error` with a `code`."),
    ("2", "Wrong usage."),
  ]

  let summary: String
  private(set) var blocks: [Block]

  init(of root: Command) {
    summary = root.summary
    blocks = [
      .heading("Synopsis"), .code(root.usages(path: [root.name]).map { $0.joined(separator: " ") } + root.examples),
      .paragraph(
        "Options may come before or after arguments, and `--` ends them. Results go to standard output; progress and "
          + "questions go to standard error. Every command takes these options."),
      Self.terms("Option", of: globalParameters),
    ]
    for (index, command) in root.subcommands.enumerated() {
      if index == 0 || root.subcommands[index - 1].heading != command.heading {
        blocks.append(.heading(command.heading))
      }
      add(command, at: [root.name, command.name])
    }
    blocks += [
      .heading("Environment"), .terms(title: "Variable", Self.variables),
      .heading("Exit status"), .terms(title: "Status", Self.statuses),
    ]
  }

  private mutating func add(_ command: Command, at path: [String]) {
    blocks += [
      .subheading(path.joined(separator: " ")),
      .paragraph([command.summary, command.details].filter { !$0.isEmpty }.joined(separator: " ")),
      .code(command.usages(path: path).map { $0.joined(separator: " ") }),
    ]
    if !command.parameters.isEmpty { blocks.append(Self.terms("Input", of: command.arguments + command.options)) }
    if !command.examples.isEmpty { blocks += [.paragraph("For example:"), .code(command.examples)] }
    for subcommand in command.subcommands { add(subcommand, at: path + [subcommand.name]) }
  }

  private static func terms(_ title: String, of parameters: [any AnyParameter]) -> Block {
    .terms(title: title, parameters.map { ($0.syntax.spellings, $0.syntax.help) })
  }
}
