import FolioKit

private let line: Parameter<[String]> = .arguments("WORD", "The words after `folio`. The last may be empty.")

extension Command {
  static let completions: Command = Command(
    "completions", "Print the script that makes Tab complete commands and names.",
    details: "The install script puts these where each shell looks for them.",
    examples: ["folio completions fish > ~/.config/fish/completions/folio.fish"],
    subcommands: [
      script(for: "bash", bashScript), script(for: "zsh", zshScript), script(for: "fish", fishScript),
      Command(
        "next", "List what may stand in place of the last word. The scripts call this.",
        details:
          "The first line is `files` if a path may, and else `words`. Each other line is a word, a tab and its help.",
        parameters: [line], examples: ["folio completions next -- model in"], action: listNext),
    ])

  private static func script(for shell: String, _ script: String) -> Command {
    Command(shell, "For \(shell).") { context in
      context.console.print(Text(script))
      try context.console.json(["script": script])
    }
  }
}

@Sendable private func listNext(_ context: Context) async throws {
  let completion = Completion(of: context[line], with: .root)
  let names = try await completion.names?.all(in: context.folio, library: completion.library) ?? []
  let words = completion.words + names.filter { $0.hasPrefix(completion.typed) }.map { (word: $0, help: "") }
  context.console.print(completion.takesFiles ? "files" : "words")
  for (word, help) in words { context.console.print("\(Text(word).oneLine)\t\(help)") }
  try context.console.json(["files": completion.takesFiles, "words": words.map(\.word)])
}

// A document's name is text from elsewhere, so no script lets its shell expand one.

private let bashScript: String = #"""
  _folio() {
    local index word words=() kind
    for ((index = 1; index <= COMP_CWORD; index++)); do
      word=${COMP_WORDS[index]#[\"\']}
      word=${word%[\"\']}
      # bash splits a word at = and :.
      if ((index > 1)) && [[ $word == [=:] || ${COMP_WORDS[index - 1]} == [=:] ]]; then
        words[${#words[@]} - 1]+=$word
      else
        words+=("${word//\\/}")
      fi
    done
    COMPREPLY=()
    {
      read -r kind
      while IFS=$'\t' read -r word _; do
        # An open quote does not protect these characters, so such a name is not offered there.
        case ${COMP_WORDS[COMP_CWORD]} in
          [\"\']*) [[ $word == *[\"\'\$\`\\!]* ]] && continue ;;
          *) printf -v word %q "$word" ;;
        esac
        COMPREPLY+=("$word")
      done
    } < <("${1/#\~/$HOME}" completions next -- "${words[@]}" 2>/dev/null </dev/null)
    if [[ $kind == files ]]; then compopt -o default; fi
  }
  complete -F _folio folio
  """#

private let zshScript: String = #"""
  #compdef folio
  _folio() {
    local line
    local -a lines offers
    lines=("${(@f)$(${~words[1]} completions next -- "${(@Q)words[2,CURRENT-1]}" "${(Q)PREFIX}" 2>/dev/null </dev/null)}")
    for line in "${(@)lines[2,-1]}"; do
      offers+=("${${${line%%$'\t'*}//\\/\\\\}//:/\\:}${${line#*$'\t'}:+:${line#*$'\t'}}")
    done
    _describe folio offers || { [[ $lines[1] == files ]] && _files }
  }
  if [[ $funcstack[1] == _folio ]]; then _folio "$@"; else compdef _folio folio; fi
  """#

private let fishScript: String = #"""
  function __folio_complete
      set -l words (commandline -opc)
      set -l typed (commandline -ct | string unescape)
      set -l lines ($words[1] completions next -- $words[2..] "$typed" 2>/dev/null </dev/null)
      string join \n -- $lines[2..]
      if test "$lines[1]" = files
          __fish_complete_path "$typed"
      end
  end
  complete -c folio -f -a '(__folio_complete)'
  """#
