import FolioCore

extension ChatFormat {
  /// The same layout as a Go template, for an Ollama that does not recognise the file's own.
  package var ollamaTemplate: String {
    // A JSON string is also a Go string, so no markup can be taken for an action.
    func text(_ markup: String) -> String { "{{ \(JSONValue.string(markup).text) }}" }
    func turn(_ turn: Message) -> String { text(turn.open) + "{{ .Content }}" + text(turn.close) }
    return text(start) + "{{ range .Messages }}"
      + #"{{ if eq .Role "system" }}"# + turn(system ?? user)
      + #"{{ else if eq .Role "assistant" }}"# + turn(assistant)
      + "{{ else }}" + turn(user) + "{{ end }}{{ end }}" + text(assistant.open)
  }
}
