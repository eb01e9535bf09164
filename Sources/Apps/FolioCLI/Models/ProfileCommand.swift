import FolioKit
import FolioModels

private let profileName: Parameter<String> = .argument("NAME", "A profile of the active model.")
private let nameOrActive: Parameter<String?> = .optionalArgument(
  "NAME", "A profile of the active model; by default the one in use.")
private let newName: Parameter<String> = .argument("NEW", "The new profile's name.")

/// One value of a profile, as an option and as a line of `profile show`.
private struct Field: Sendable {
  let option: Parameter<String?>
  let show: @Sendable (Profile) -> String
  /// Returns false when the text is not of the value's type.
  let set: @Sendable (inout Profile, String) -> Bool

  init<Value: LosslessStringConvertible & Sendable>(
    _ name: String, _ placeholder: String, _ path: WritableKeyPath<Profile, Value> & Sendable, _ help: String
  ) {
    option = .option(name, placeholder, help)
    show = { $0[keyPath: path].description }
    set = { profile, text in Value(text).map { profile[keyPath: path] = $0 } != nil }
  }

  init(_ name: String, automatic path: WritableKeyPath<Profile, Int?> & Sendable, _ help: String) {
    option = .option(name, "N|auto", help)
    show = { $0[keyPath: path].map(String.init) ?? "auto" }
    set = { profile, text in
      profile[keyPath: path] = Int(text)
      return text == "auto" || Int(text) != nil
    }
  }
}

private let fields: [Field] = [
  Field("system-prompt", "TEXT", \.systemPrompt, "Instructions for the model; empty for Folio's own."),
  Field("temperature", "X", \.temperature, "How freely a chat's words are chosen, from 0 to 2."),
  Field("top-p", "X", \.topP, "The share of likelihood to draw words from, up to 1."),
  Field("top-k", "N", \.topK, "How many of the likeliest words to draw from; 0 for all."),
  Field("repetition-penalty", "X", \.repetitionPenalty, "From 1, none, to 2."),
  Field("seed", automatic: \.seed, "Makes a chat repeatable."),
  Field("context-size", automatic: \.contextSize, "How many tokens the model keeps in view."),
  Field("answer-length", automatic: \.answerLength, "The most tokens in one reply."),
]

extension Command {
  static let profile: Command = Command(
    "profile", "Keep named settings for the active model.",
    details:
      "Answers from documents take the system prompt, context size and answer length from a profile. Their scope and their check stay as they are.",
    subcommands: [
      Command("list", "Show the active model's profiles.", action: listProfiles),
      Command("show", "Show a profile's values.", parameters: [nameOrActive]) { context in
        try change(context) { _, name in name }
      },
      Command(
        "create", "Make a profile.", parameters: [newName] + fields.map(\.option),
        examples: ["folio profile create terse --system-prompt 'Answer in one sentence.' --temperature 0.2"]
      ) { context in
        try change(context) { set, _ in
          try set.create(context[newName])
          return try applyOptions(to: context[newName], in: &set, context)
        }
      },
      Command(
        "edit", "Change a profile's values.", parameters: [nameOrActive] + fields.map(\.option),
        examples: ["folio profile edit --context-size 8192"]
      ) { context in
        guard fields.contains(where: { context[$0.option] != nil }) else {
          throw context.misuse("Say which value to change.")
        }
        try change(context) { try applyOptions(to: $1, in: &$0, context) }
      },
      Command("use", "Switch to a profile.", parameters: [profileName]) { context in
        try change(context) { set, name in
          try set.use(name)
          return name
        }
      },
      Command("duplicate", "Copy a profile.", parameters: [profileName, newName]) { context in
        try change(context) { set, name in
          try set.create(context[newName], copying: name)
          return context[newName]
        }
      },
      Command("rename", "Rename a profile.", parameters: [profileName, newName]) { context in
        try change(context) { set, name in
          try set.rename(name, to: context[newName])
          return context[newName]
        }
      },
      Command("reset", "Give a profile the standard values again.", parameters: [nameOrActive]) { context in
        try change(context) { set, name in
          try set.reset(name)
          return name
        }
      },
      Command("delete", "Delete a profile.", parameters: [profileName]) { context in
        var trial = try context.folio.models.registry.profiles()
        try trial.delete(context[profileName])
        try await context.questions.confirm("This deletes the profile “\(context[profileName])”.")
        try context.folio.models.registry.changeProfiles { try $0.delete(context[profileName]) }
        try listProfiles(context)
      },
    ], action: listProfiles)
}

/// Applies a change to the named or active profile, and shows the profile whose name the change returns.
private func change(_ context: Context, _ change: (inout ProfileSet, String) throws -> String) throws {
  var shown = ""
  let set = try context.folio.models.registry.changeProfiles {
    shown = try change(&$0, context[nameOrActive] ?? $0.active.name)
  }
  let profile = try set.profile(named: shown)
  let model = try context.folio.models.active()?.name ?? ""
  context.console.print("\(profile.name, .bold), for \(model)" + (profile == set.active ? ", in use" : ""))
  context.console.facts(
    fields.map { ($0.option.syntax.name, $0.show(profile).isEmpty ? "Folio's own" : $0.show(profile)) })
  try context.console.json(["model": model, "profile": profile.json(in: set)])
}

private func applyOptions(to name: String, in set: inout ProfileSet, _ context: Context) throws -> String {
  try set.edit(name) { profile in
    for field in fields {
      guard let text = context[field.option], !field.set(&profile, text) else { continue }
      throw context.misuse("--\(field.option.syntax.name) takes a number, not “\(text)”.")
    }
  }
  return name
}

@Sendable func listProfiles(_ context: Context) throws {
  let set = try context.folio.models.registry.profiles()
  let model = try context.folio.models.active()?.name ?? ""
  context.console.table(
    ["Profiles of \(model)", "Temperature", "System prompt"],
    set.profiles.map { profile in
      [
        profile == set.active ? "\(profile.name, .bold) (in use)" : Text(profile.name), "\(profile.temperature)",
        Text(profile.systemPrompt).oneLine.truncated(to: 50),
      ]
    })
  try context.console.json(["model": model, "profiles": set.profiles.map { $0.json(in: set) }])
}

extension Profile {
  fileprivate func json(in set: ProfileSet) -> JSONObject {
    [
      "name": name, "active": self == set.active, "systemPrompt": systemPrompt, "temperature": temperature,
      "topP": topP,
      "topK": topK, "repetitionPenalty": repetitionPenalty, "seed": seed, "contextSize": contextSize,
      "answerLength": answerLength,
    ]
  }
}
