import AppModel
import SwiftUI

/// Shows the app's dialogs and notices. The window has one, and so does each sheet.
struct DialogPresenter: ViewModifier {
  let dialogs: Dialogs
  @State private var id: UUID = UUID()
  @State private var shown: Dialog?
  @State private var isPresented: Bool = false
  @State private var text: String = ""

  func body(content: Content) -> some View {
    content
      .overlay(alignment: .top) { notice }
      .onAppear { dialogs.setPresenter(id, isShown: true) }
      .onDisappear { dialogs.setPresenter(id, isShown: false) }
      .task(id: dialogs.current(for: id)) { await present() }
      .alert(shown?.title ?? "", isPresented: $isPresented, presenting: shown) { (dialog: Dialog) in
        buttons(for: dialog)
      } message: { (dialog: Dialog) in
        Text(dialog.message)
      }
  }

  @ViewBuilder private func buttons(for dialog: Dialog) -> some View {
    if dialog.kind == .text { TextField(dialog.title, text: $text) }
    if dialog.kind == .secret { SecureField(dialog.title, text: $text) }
    Button(dialog.action, role: dialog.kind == .deletion ? .destructive : nil) { dialogs.accept(dialog, text: text) }
    if dialog.kind != .message { Button("Cancel", role: .cancel) { dialogs.decline(dialog) } }
  }

  @ViewBuilder private var notice: some View {
    if let sentence = dialogs.notice, !dialogs.isHeld {
      Text(sentence).font(.callout).padding(12)
        .background(.regularMaterial, in: RoundedRectangle(cornerRadius: 14)).padding()
        .onTapGesture { dialogs.notice = nil }
        .task(id: sentence) {
          AccessibilityNotification.Announcement(sentence).post()
          try? await Task.sleep(for: .seconds(5))
          if !Task.isCancelled { dialogs.notice = nil }
        }
    }
  }

  /// An alert that is asked for while the last one is leaving never appears.
  private func present() async {
    isPresented = false
    if shown != nil { try? await Task.sleep(for: .milliseconds(400)) }
    guard !Task.isCancelled else { return }
    shown = dialogs.current(for: id)
    text = shown?.text ?? ""
    isPresented = shown != nil
  }
}
