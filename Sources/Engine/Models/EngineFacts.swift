import FolioLlama
import Foundation

/// What `doctor` shows of the linked llama.cpp.
package struct EngineFacts: Sendable {
  package let ggmlVersion: String = LlamaBackend.ggmlVersion
  package let library: URL? = LlamaBackend.library?.resolvingSymlinksInPath()
  package let cpuFeatures: [String] = LlamaBackend.cpuFeatures
  /// Graphics cards and BLAS libraries.
  package let accelerators: [String] = LlamaBackend.gpus + LlamaBackend.accelerators
  package let threads: Int = LlamaBackend.threads
  package let lacksVectorInstructions: Bool = LlamaBackend.speed == .scalar

  package init() {}
}
