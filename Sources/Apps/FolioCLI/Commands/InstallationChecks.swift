import FolioCore
import FolioFormats
import FolioKit
import FolioModels
import FolioStore

let installationChecks: [Check] = [
  Check(topic: "Folio") { context in
    [Finding(.ok, "Folio", "\(Folio.version), with its data in \(context.folio.paths.home.path)")]
  },
  Check(topic: "Settings") { context in
    let changed = try context.folio.settings.entries().count { !$0.isDefault }
    return [Finding(.ok, "Settings", changed == 0 ? "all at their defaults" : "\(changed) changed")]
  },
  Check(topic: "Storage") { _ in [Finding(.ok, "Storage", try storageEngineVersion())] },
  Check(topic: "PDF reader") { _ in
    #if os(Linux)
      [Finding(.ok, "PDF reader", "poppler, in \(try PDFHelperProgram.path())")]
    #else
      [Finding(.ok, "PDF reader", "PDFKit")]
    #endif
  },
  Check(topic: "ONNX Runtime") { _ in [Finding(.ok, "ONNX Runtime", LoadedEncoders.runtimeVersion)] },
  Check(topic: "Keys") { context in
    let (place, isSealed) = try await offload { _ in (context.folio.secrets.place, try context.folio.hasPassphrase()) }
    if try await offload({ _ in try context.folio.secrets.isUnprotected() && !context.folio.secrets.names().isEmpty }) {
      let advice = "so any copy of the data folder opens. `folio key passphrase` seals them."
      return [Finding(.warning, "Keys", "kept in \(place), with no passphrase, \(advice)")]
    }
    return [Finding(.ok, "Keys", "kept in \(place), \(isSealed ? "with a" : "with no") passphrase")]
  },
]
