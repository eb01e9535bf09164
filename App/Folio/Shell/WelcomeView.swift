import AppModel
import SwiftUI

struct WelcomeView: View {
  let app: AppState
  let models: ModelList

  var body: some View {
    ScrollView {
      VStack(alignment: .leading, spacing: 28) {
        Text("Welcome to Folio").font(.largeTitle.bold()).frame(maxWidth: .infinity)
          .accessibilityAddTraits(.isHeader)
        point(
          "lock.shield", "Stays on this device", "Your documents and questions are encrypted here. There is no account."
        )
        point("text.quote", "Shows its proof", "Each answer comes with the page and the words that it rests on.")
        point("bookmark", "Keeps your place", "Set how far you have read, and no later page is ever used.")
      }
      .padding(32).padding(.top, 24).frame(maxWidth: 520).frame(maxWidth: .infinity)
    }
    .safeAreaInset(edge: .bottom) { choice.padding().frame(maxWidth: 520).frame(maxWidth: .infinity).background(.bar) }
    .task { await models.loadCatalogue() }
  }

  private var choice: some View {
    VStack(spacing: 12) {
      if models.hasSystemModel {
        Text("Apple Intelligence can write the answers on this device, with no download.")
          .font(.footnote).foregroundStyle(.secondary).multilineTextAlignment(.center)
        TaskButton("Start with Apple Intelligence") { await app.finishWelcomeWithSystemModel() }
          .buttonStyle(.borderedProminent).controlSize(.large)
      } else if let model = models.recommended {
        Text(
          "Folio quotes your documents with no download. To write answers and chat, it needs a model from huggingface.co: \(model.name), under the licence \(model.licence)."
        )
        .font(.footnote).foregroundStyle(.secondary).multilineTextAlignment(.center)
        Button {
          Task { await app.finishWelcome(downloading: true) }
        } label: {
          Text("Download (\(model.downloadBytes.asBytes)) and Start").frame(maxWidth: .infinity)
        }
        .buttonStyle(.borderedProminent).controlSize(.large)
      }
      TaskButton("Start Without a Model") { await app.finishWelcome(downloading: false) }
        .accessibilityIdentifier("skip-download")
    }
  }

  private func point(_ symbol: String, _ title: LocalizedStringKey, _ text: LocalizedStringKey) -> some View {
    HStack(spacing: 18) {
      Image(systemName: symbol).font(.title).foregroundStyle(.tint).frame(minWidth: 44).accessibilityHidden(true)
      VStack(alignment: .leading, spacing: 2) {
        Text(title).font(.headline)
        Text(text).foregroundStyle(.secondary)
      }
    }
    .accessibilityElement(children: .combine)
  }
}
