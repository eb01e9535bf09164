import AppModel
import SwiftUI

/// The workspace as its files lie on disk.
struct FileTreeView: View {
  @Bindable var explorer: Explorer

  var body: some View {
    List(explorer.tree, children: \.children) { entry in
      if let file = entry.file {
        Button(entry.name, systemImage: "doc.text") { Task { await explorer.open(path: file.path) } }
          .buttonStyle(.plain).deletable { await explorer.delete(file) }
      } else {
        Label(entry.name, systemImage: "folder")
      }
    }
    .overlay { LoadingView(loading: explorer.loading) { await explorer.refresh() } }
    .safeAreaInset(edge: .bottom) {
      UnreadFilesBar(explorer: explorer, count: WorkspaceFolder.all.map(explorer.unreadCount(in:)).reduce(0, +))
    }
    .searchable(text: $explorer.filter)
    .task { await explorer.refresh() }
  }
}
