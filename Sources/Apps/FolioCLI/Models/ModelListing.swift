import FolioKit
import Foundation

/// Prints `folio model list`.
@Sendable func listModels(_ context: Context) throws {
  let (models, console) = (context.folio.models, context.console)
  let (installed, active, paused) = (try models.installed(), try models.active(), try models.pausedDownloads())
  let (catalogue, recommended) = (models.catalogue(), models.recommended())
  func isInstalled(_ entry: CatalogueModel) -> Bool { installed.contains { $0.source.repository == entry.repository } }
  func isActive(_ model: InstalledModel) -> Bool { model.id == active?.local?.id }

  if installed.isEmpty {
    console.print("No model is installed yet.")
  } else {
    console.table(
      ["Installed", "Kind", "Size", "On this device"],
      installed.map { model in
        [
          Text(model.name, isActive(model) ? .bold : .plain), Text(model.kind.rawValue), Text(model.bytes.asFileSize),
          Text(models.registry.fit(of: model).label) + (isActive(model) ? ", \("active", .success)" : ""),
        ]
      })
  }
  if let active, active.local == nil { console.print("Answers come from \(active.name, .bold).") }
  for download in paused {
    console.paragraph(
      "\(download.name, .bold) has \(download.completedBytes.asFileSize) of \(download.totalBytes.asFileSize). `folio model install \(download.source)` goes on."
    )
  }
  console.print()
  console.table(
    ["Available", "Download", "Memory", "Answer", "Licence", "On this device"],
    catalogue.filter { !isInstalled($0) }.map { entry in
      [
        Text(entry.name), Text(entry.downloadBytes.asFileSize), Text(entry.memoryBytes.asFileSize),
        Text(entry.expectedWait?.roughly ?? "-"), Text(entry.licence),
        Text(entry.fit.label)
          + (entry == recommended ? ", \("recommended", .success)" : entry.isTested ? "" : ", untested"),
      ]
    })
  try console.json([
    "models": installed.map { $0.json.merging(["active": isActive($0), "fit": models.registry.fit(of: $0)]) },
    "catalogue": catalogue.map { $0.json.merging(["installed": isInstalled($0), "recommended": $0 == recommended]) },
    "paused": paused, "active": active?.name,
  ])
}

extension ModelFit {
  var label: String {
    [.good: "fits", .slow: "fits, but slow", .tooLarge: "too large", .unsupported: "cannot load"][self] ?? rawValue
  }
}

extension CatalogueModel {
  fileprivate var json: JSONObject {
    [
      "name": name, "repository": repository, "licence": licence, "parameters": parameters,
      "downloadBytes": downloadBytes,
      "memoryBytes": memoryBytes, "fit": fit, "tested": isTested,
      "answerSeconds": expectedWait.map { ($0 / .milliseconds(100)).rounded() / 10 },
    ]
  }
}

extension InstalledModel {
  var json: JSONObject {
    [
      "id": id, "name": name, "kind": kind, "bytes": bytes, "source": source.description, "revision": source.revision,
      "licence": licence, "architecture": details?.architecture, "parameters": details?.parameters,
      "quantisation": details?.quantisation, "contextLength": details?.contextLength, "chatFormat": details?.chatFormat,
    ]
  }

  /// The lines of `folio model inspect`.
  var facts: [(String, String?)] {
    let parameters = details.map {
      $0.parameters < 1_000_000_000
        ? "\(($0.parameters + 500_000) / 1_000_000) million"
        : String(format: "%.1f billion", Double($0.parameters) / 1e9)
    }
    return [
      ("Name", name), ("Kind", kind.rawValue), ("Architecture", details?.architecture), ("Parameters", parameters),
      ("Quantisation", details?.quantisation), ("Context", details.map { "\($0.contextLength) tokens" }),
      ("Chat template", details?.chatFormat), ("Size", bytes.asFileSize), ("Source", source.description),
      ("Revision", source.revision), ("Licence", licence),
    ]
  }

  func damage(to files: [String]) -> FolioError {
    FolioError(
      .corrupt, "In \(name), \(files.joined(separator: ", ")) has changed since it was installed.",
      next: "Run `folio model remove \(name)`, then `folio model install \(source)`.")
  }
}
