import AppModel
import SwiftUI

struct SettingsView: View {
  let app: AppState
  let session: Session
  @Bindable var preferences: Preferences

  var body: some View {
    Form {
      Section {
        NavigationLink {
          ModelsView(app: app, models: session.models)
        } label: {
          LabeledContent("Models", value: session.models.active?.name ?? String(localized: "None"))
        }
        LabeledContent("In Memory", value: preferences.loadedModel ?? String(localized: "None"))
        NavigationLink("Profiles") { ProfilesView(profiles: session.profiles) }
        NavigationLink("Providers") { ProvidersView(providers: session.providers) }
      }
      Section {
        NavigationLink("Libraries") {
          LibrariesView(app: app, libraries: session.libraries, keys: session.libraries.keys)
        }
        if let library = session.libraries.current {
          LabeledContent(
            "Documents in \(session.libraries.activeName)", value: library.shelf.documents.count.formatted())
          NavigationLink("Sync") { SyncView(app: app, sync: library.sync) }
        }
      }
      Section {
        CheckRow(title: String(localized: "Lock Folio"), isOn: app.lock.isOn) { await app.lock.toggle() }
        if let problem = app.lock.problem { ProblemLabel(problem: problem) }
      } footer: {
        Text("Opening it then takes Face ID, Touch ID or the passcode, and Siri cannot ask your documents.")
      }
      Section {
        Toggle("Answer with Quotes Only", isOn: $preferences.quotesOnly)
        Toggle("Keep History", isOn: $preferences.keepsHistory)
        Toggle("Offline Mode", isOn: $preferences.isOffline)
      } footer: {
        Text("Offline Mode refuses downloads and every provider.")
      }
      storage
      speed
      Section {
        TaskButton("Delete Everything…", role: .destructive) { await app.eraseEverything() }
      } footer: {
        Text(
          "Folio \(Folio.version). Its search models include tinyroberta-squad2 by deepset, under CC BY 4.0, made smaller for this app."
        )
      }
    }
    .formStyle(.grouped)
    .task { await preferences.refresh() }
  }

  private var storage: some View {
    Section("Storage") {
      if let use = preferences.storage {
        LabeledContent("Libraries", value: use.libraries.asBytes)
        LabeledContent("Models", value: use.models.asBytes)
        LabeledContent("Workspace", value: use.workspace.asBytes)
      } else {
        ProgressView()
      }
    }
  }

  private var speed: some View {
    Section("Speed of This Device") {
      if let speed = preferences.speed {
        rate("Passages indexed a second", speed.passages)
        if let reading = speed.reading { rate("Tokens read a second", reading) }
        if let writing = speed.writing { rate("Tokens written a second", writing) }
      }
      if preferences.isTestingSpeed {
        HStack {
          Button("Stop") { preferences.stopSpeedTest() }
          Spacer()
          ProgressView().controlSize(.small)
        }
      } else {
        Button("Run the Speed Test") { preferences.startSpeedTest() }
      }
    }
  }

  private func rate(_ title: LocalizedStringKey, _ value: Double) -> some View {
    LabeledContent(title, value: value.formatted(.number.precision(.fractionLength(0))))
  }
}
