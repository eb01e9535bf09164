import AppModel
import SwiftUI

/// The models in a Hugging Face repository.
struct ModelVersionsView: View {
  let models: ModelList

  var body: some View {
    List {
      Section {
        ForEach(models.versions) { version in
          OpeningRow(text: Text(version.name), caption: Text(version.bytes.asBytes)) { models.install(version) }
        }
      } footer: {
        Text("The first suits this device best.")
      }
    }
    .navigationTitle("Choose a File").inlineTitle().sheetSize(width: 460, height: 440)
    .toolbar { CloseButton(title: "Cancel") }
  }
}
