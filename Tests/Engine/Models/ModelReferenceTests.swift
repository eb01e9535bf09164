import FolioCore
import FolioModels
import FolioValues
import Testing

struct ModelReferenceTests {
  typealias Remote = ModelReference.Remote

  @Test(arguments: [
    ("SmolLM2-360M", Remote("HuggingFaceTB/SmolLM2-360M-Instruct")),
    ("smollm2-1.7b:q4_0", Remote("HuggingFaceTB/SmolLM2-1.7B-Instruct", quantisation: "Q4_0")),
    (" acme/m-GGUF\n", Remote("acme/m-GGUF")),
    ("acme/m/sub/a.gguf", Remote("acme/m", path: "sub/a.gguf")),
    ("acme/m@v2/a.gguf", Remote("acme/m", revision: "v2", path: "a.gguf")),
    ("https://huggingface.co/acme/m/", Remote("acme/m")),
    ("https://huggingface.co/acme/m.git", Remote("acme/m")),
    ("www.huggingface.co/acme/m#usage", Remote("acme/m")),
    ("https://huggingface.co/acme/m/discussions/3", Remote("acme/m")),
    ("https://huggingface.co/acme/m/tree/main/Q8_0", Remote("acme/m", path: "Q8_0")),
    ("https://huggingface.co/acme/m/blob/main/a%20b.gguf", Remote("acme/m", path: "a b.gguf")),
    (
      "https://huggingface.co/acme/m/resolve/abc/a.gguf?download=true",
      Remote("acme/m", revision: "abc", path: "a.gguf")
    ),
    (
      "https://huggingface.co/acme/m/blob/refs%2Fpr%2F1/a.gguf", Remote("acme/m", revision: "refs/pr/1", path: "a.gguf")
    ),
    ("https://huggingface.co/acme/m/resolve/refs/pr/1/a.gguf", Remote("acme/m", revision: "refs/pr/1", path: "a.gguf")),
    ("https://huggingface.co/acme/m?library=x&show_file_info=a.gguf", Remote("acme/m", path: "a.gguf")),
    ("hf.co/acme/m:Q5_K_M", Remote("acme/m", quantisation: "Q5_K_M")),
    ("hf://acme/m/a.gguf", Remote("acme/m", path: "a.gguf")),
  ])
  func whatPeoplePasteIsUnderstood(text: String, expected: Remote) throws {
    #expect(try ModelReference(text) == .remote(expected))
  }

  @Test(arguments: [
    ("", "not-found"), ("smolm2", "not-found"), ("./missing", "not-found"), ("models/missing.gguf", "not-found"),
    ("a/..", "not-found"),
    ("a/@", "not-found"), ("https://huggingface.co", "not-found"), ("https://example.com/a/b.gguf", "unsupported"),
    ("https://huggingface.co/datasets/a/b", "unsupported"),
  ])
  func otherTextIsRefused(text: String, code: String) {
    #expect(#expect(throws: FolioError.self) { try ModelReference(text) }?.code.rawValue == code)
  }
}
