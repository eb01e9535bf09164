import CLlama
import FolioCore
import FolioValues
import Foundation

/// A loaded GGUF model.
final class LlamaWeights {
  let name: String
  let pointer: OpaquePointer
  let vocabulary: Vocabulary
  let format: ChatFormat

  init(_ files: [URL], vocabularyOnly: Bool = false, signal: StopSignal = StopSignal()) throws {
    name = files.first?.lastPathComponent ?? "the model"
    var parameters = llama_model_default_params()
    parameters.vocab_only = vocabularyOnly
    // A processor wants the weights in another order, and a mapped file would stay in memory beside that copy.
    if LlamaBackend.speed != .gpu { parameters.load_mode = LLAMA_LOAD_MODE_NONE }
    #if targetEnvironment(simulator)
      parameters.n_gpu_layers = 0
    #endif
    parameters.progress_callback = { _, signal in !StopSignal.isStopped(at: signal) }
    parameters.progress_callback_user_data = Unmanaged.passUnretained(signal).toOpaque()
    let (loaded, reason) = LlamaBackend.logging {
      withCStrings(files.map(\.path)) { llama_model_load_from_splits(&$0, files.count, parameters) }
    }
    guard let loaded, let vocabulary = llama_model_get_vocab(loaded) else {
      try signal.check()
      throw Self.unsupported(name, reason)
    }
    let template = llama_model_chat_template(loaded, nil).map { String(cString: $0) }
    guard llama_vocab_type(vocabulary) != LLAMA_VOCAB_TYPE_NONE,
      let format = template.flatMap(ChatFormat.init(template:))
    else {
      llama_model_free(loaded)
      throw FolioError(
        .unsupported, "\(name) has no chat template that Folio knows.",
        next: "Choose a chat (instruct) model, or serve this one with llama-server and add that as a provider.")
    }
    pointer = loaded
    self.vocabulary = Vocabulary(pointer: vocabulary)
    self.format = format
  }

  deinit { llama_model_free(pointer) }

  /// Such a model's state sums up all that it has read, so it cannot forget the last few tokens.
  var isRecurrent: Bool { llama_model_is_recurrent(pointer) || llama_model_is_hybrid(pointer) }

  func metadata(_ key: String) -> String? {
    var buffer = [CChar](repeating: 0, count: 256)
    guard llama_model_meta_val_str(pointer, key, &buffer, buffer.count) >= 0 else { return nil }
    return String(decoding: buffer.prefix { $0 != 0 }.map { UInt8(truncatingIfNeeded: $0) }, as: UTF8.self)
  }

  static func unsupported(_ name: String, _ reason: String) -> FolioError {
    FolioError(
      .unsupported, "This llama.cpp cannot load \(name) (\(reason)).",
      next: "Update Folio, or choose another model.", remedy: .listModels)
  }
}

extension StopSignal {
  /// For llama.cpp's callbacks, which get the signal as a pointer.
  static func isStopped(at pointer: UnsafeMutableRawPointer?) -> Bool {
    pointer.map { Unmanaged<StopSignal>.fromOpaque($0).takeUnretainedValue().isStopped } ?? false
  }
}

func withCStrings<Value>(_ strings: [String], _ body: (inout [UnsafePointer<CChar>?]) -> Value) -> Value {
  let copies = strings.map { strdup($0) }
  defer { for copy in copies { free(copy) } }
  var pointers = copies.map { UnsafePointer($0) }
  return body(&pointers)
}
