import FolioCore
import FolioRemote
import FolioValues
import Foundation
import Testing

struct ProviderTests {
  @Test(arguments: [
    (Provider.Kind.compatible, "http://box:8080", "http://box:8080/v1"),
    (.compatible, "https://a.test/api/v1/chat/completions/", "https://a.test/api/v1"),
    (.ollama, "http://box:11434/v1/", "http://box:11434"),
  ])
  func addressIsBroughtToTheAPIsBase(kind: Provider.Kind, typed: String, base: String) throws {
    #expect(try Provider(kind: kind, address: typed).url?.absoluteString == base)
  }

  @Test(arguments: ["box:8080", "file:///tmp/x", "https://me:secret@a.test", "https://a.test/v1?key=secret", "http://"])
  func addressThatIsOddOrHoldsAKeyIsRefused(typed: String) {
    #expect(
      #expect(throws: FolioError.self) { try Provider(kind: .compatible, address: typed) }?.description.contains(
        "secret") == false)
  }

  @Test(arguments: [
    ("0.0.0.0", "http://127.0.0.1:11434"), (":9000", "http://127.0.0.1:9000"), ("https://a.test", "https://a.test"),
  ])
  func ollamaHostIsReadAsOllamaReadsIt(variable: String, address: String) {
    #expect(ProviderClient.ollamaAddress(from: variable) == address)
  }

  @Test(arguments: [nil, "gpt-4.1-mini"])
  func onlyAChosenModelIsStored(chosen: String?) throws {
    let data = try JSONEncoder().encode(Provider(kind: .openAI, model: chosen))
    #expect(String(decoding: data, as: UTF8.self).contains("gpt") == (chosen != nil))
    #expect(try JSONDecoder().decode(Provider.self, from: data).model == (chosen ?? "gpt-6-luna"))
  }

  @Test(arguments: [("gpt-4.1-mini", "gpt-6-luna"), ("gpt-5.4", "gpt-5.4")])
  func providerOfTheFirstReleaseKeepsItsChoicesAndProfiles(stored: String, used: String) throws {
    let json = """
      {"name": "openai", "kind": "openai", "url": "https://api.openai.com/v1", "model": "\(stored)",
       "embeddingModel": "text-embedding-3-large", "consents": ["answers"]}
      """
    let old = try JSONDecoder().decode(Provider.self, from: Data(json.utf8))
    let provider = try JSONDecoder().decode(Provider.self, from: JSONEncoder().encode(old))
    #expect(provider.model == used)
    #expect(provider.embeddingModel == "text-embedding-3-large")
    #expect(provider.consents == [.answers])
    #expect(ActiveModel(provider).profileKey == "openai/\(stored)")
  }

  @Test(arguments: [
    ("0.24.0", "qwen35", false), ("0.9.6", "qwen35moe", false), ("0.30.0", "qwen35", true), ("1.0.0", "qwen35", true),
    ("0.24.0", "granite", true),
  ])
  func oldOllamaIsNotGivenQwen(version: String, architecture: String, loads: Bool) {
    #expect(((try? ProviderClient.checkOllama(version, loads: architecture, of: "m")) != nil) == loads)
  }
}
