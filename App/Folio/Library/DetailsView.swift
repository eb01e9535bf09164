import AppModel
import SwiftUI

struct DetailsView: View {
  @Bindable var form: DetailsForm

  var body: some View {
    Form {
      Section {
        TextField("Title", text: $form.title)
        TextField("Author", text: $form.author)
      }
      Section("Tags") {
        ForEach($form.fields) { $field in
          HStack {
            TextField("Name", text: $field.name).foregroundStyle(.secondary).literalInput()
            TextField("Value", text: $field.value)
          }
        }
        Button("Add Tag", systemImage: "plus") { form.addField() }
      }
      Section("File") {
        LabeledContent("Name", value: form.document.name)
        LabeledContent("Size", value: form.document.size.asBytes)
        LabeledContent("Pages", value: form.document.pages.formatted())
        if form.document.scannedPages > 0 {
          LabeledContent("Scanned pages, which cannot be searched", value: form.document.scannedPages.formatted())
        }
        if form.document.missingChapters > 0 {
          LabeledContent("Chapters missing from the file", value: form.document.missingChapters.formatted())
        }
      }
    }
    .formStyle(.grouped).navigationTitle("Details").inlineTitle().sheetSize(width: 460, height: 500)
    .toolbar {
      CloseButton(title: "Cancel")
      ToolbarItem(placement: .confirmationAction) { TaskButton("Save") { await form.save() }.disabled(!form.canSave) }
    }
  }
}
