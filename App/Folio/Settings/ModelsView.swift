import AppModel
import SwiftUI
import UniformTypeIdentifiers

struct ModelsView: View {
  let app: AppState
  let models: ModelList
  @State private var isPicking: Bool = false

  var body: some View {
    List {
      Section("On This Device") {
        ForEach(models.installed) { model in
          let detail = model.bytes.asBytes + " · " + models.source(of: model)
          CheckRow(title: model.name, detail: detail, isOn: models.isActive(model)) {
            await models.use(model)
          }
          .deletable { await models.remove(model) }
        }
        if models.installed.isEmpty { Text("None yet, so answers are quotes.").foregroundStyle(.secondary) }
        ForEach(models.downloads.jobs) { job in DownloadRow(downloads: models.downloads, job: job) }
        ForEach(models.paused) { download in
          LabeledContent(download.name) { Button("Resume") { models.resume(download) }.buttonStyle(.borderless) }
            .deletable { await models.discard(download) }
        }
      }
      Section("To Download") {
        ForEach(models.offered) { model in OfferRow(models: models, model: model) }
      }
      Section {
        TaskButton("Add from Hugging Face…") { await models.installFromHub() }
        Button("Add a File or Folder…") { isPicking = true }
          .fileImporter(isPresented: $isPicking, allowedContentTypes: [.data, .folder]) { result in
            if let url = app.url(picked: result) { models.install(file: url) }
          }
        TaskButton("Hugging Face Token…") { await models.setHubToken() }
      }
    }
    .overlay { LoadingView(loading: models.loading) { await models.refresh() } }
    .navigationTitle("Models")
    .task { await models.refresh() }
    .task { await models.loadCatalogue() }
  }
}

private struct OfferRow: View {
  let models: ModelList
  let model: CatalogueModel

  var body: some View {
    HStack {
      VStack(alignment: .leading) {
        Text(model.name)
        Group {
          Text("\(model.downloadBytes.asBytes) · \(model.licence)")
          Text(model.repository)
          if model.name == models.recommended?.name { Text("Recommended for this device") }
          if model.fit == .slow { Text("Slow on this device") }
          if model.fit == .tooLarge { Text("Too large for this device") }
        }
        .font(.caption).foregroundStyle(.secondary)
      }
      Spacer()
      Button("Download \(model.name)", systemImage: "arrow.down.circle") { models.install(model) }
        .labelStyle(.iconOnly).buttonStyle(.borderless).font(.title2)
    }
  }
}

struct DownloadRow: View {
  let downloads: Downloads
  let job: Downloads.Job

  var body: some View {
    HStack {
      if let problem = job.problem {
        ProblemLabel(problem: problem)
        Spacer()
        Button("Retry") { downloads.retry(job) }
      } else if job.isWaiting {
        Label("\(job.name) is waiting for Wi-Fi", systemImage: "wifi")
        Spacer()
        Button("Use Mobile Data") { downloads.useMeteredNetwork(for: job) }
      } else {
        ProgressView("Getting \(job.name)", value: downloads.progress(of: job)?.fraction ?? 0)
      }
      TaskButton("Pause", systemImage: "pause.circle") { await downloads.pause(job) }.labelStyle(.iconOnly).font(
        .title2)
    }
    .buttonStyle(.borderless)
  }
}
