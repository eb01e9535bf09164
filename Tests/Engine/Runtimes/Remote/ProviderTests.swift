import FolioCore
import FolioRemote
import FolioValues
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
}
