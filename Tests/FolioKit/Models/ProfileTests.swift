import FolioKit
import FolioModels
import TestSupport
import Testing

struct ProfileTests {
  private let home: TinyHome

  init() async throws { home = try await TinyHome() }

  @Test func eachModelsLastProfileComesBackWithIt() async throws {
    let other = try await home.models.install(TinyLlama.write(to: home.scratch["other"]).path)
    try home.models.registry.changeProfiles { set in
      try set.create("terse")
      try set.edit("terse") { ($0.systemPrompt, $0.contextSize, $0.answerLength) = ("Be terse.", 600, 40) }
      try set.use("Terse")
    }
    try home.models.use(other)
    #expect(try home.models.registry.profiles().profiles.map(\.name) == ["default"])
    #expect(try await home.models.registry.languageModel().contextSize == 4_096)
    try home.models.use(home.model)
    #expect(try await home.models.registry.languageModel().contextSize == 600)
    #expect(
      try home.models.registry.answerPreferences().instructions == "Be terse."
        && home.models.registry.answerPreferences().maxTokens == 40
    )
  }

  @Test func profilesAreDuplicatedRenamedResetAndDeleted() throws {
    var set = ProfileSet()
    try set.edit("default") { $0.topK = 7 }
    try set.create("copy", copying: "default")
    try set.use("copy")
    try set.rename("copy", to: "mine")
    try set.reset("default")
    #expect(set.profiles.map(\.topK) == [40, 7] && set.active.name == "mine")
    #expect(throws: FolioError.self) { try set.delete("Default") }
    #expect(throws: FolioError.self) { try set.rename("default", to: "x") }
    #expect(throws: FolioError.self) { try set.rename("mine", to: "DEFAULT") }
    try set.delete("mine")
    #expect(set == ProfileSet())
  }

  @Test func invalidValuesAreNeverStored() async throws {
    let changes: [(inout Profile) -> Void] = [
      { $0.temperature = .nan }, { $0.temperature = -0.1 }, { $0.topP = 0 }, { $0.topK = -1 },
      { $0.repetitionPenalty = 0.5 },
      { $0.seed = .max }, { $0.contextSize = 8_193 }, { $0.contextSize = .min },
      { ($0.contextSize, $0.answerLength) = (512, 300) },
    ]
    for change in changes {
      #expect(
        await failureCode { try home.models.registry.changeProfiles { try $0.edit("default", change) } } == .usage)
    }
    #expect(await failureCode { try home.models.registry.changeProfiles { try $0.create("") } } == .usage)
    #expect(try home.models.registry.profiles() == ProfileSet())
  }
}
