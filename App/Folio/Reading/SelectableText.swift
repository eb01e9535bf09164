import AppModel
import SwiftUI

/// Text with the reader's actions in the menu of its selection, which SwiftUI's own does not give away.
struct SelectableText {
  let text: NSAttributedString
  let act: @MainActor (SelectionAction, NSRange) -> Void

  @MainActor
  final class Coordinator: NSObject {
    var act: @MainActor (SelectionAction, NSRange) -> Void = { _, _ in }
    /// Setting the text again would end the selection.
    var shown: NSAttributedString?
    #if os(macOS)
      var selection: NSRange = NSRange(location: 0, length: 0)
    #endif
  }

  @MainActor func makeCoordinator() -> Coordinator { Coordinator() }
}

#if os(iOS)
  extension SelectableText: UIViewRepresentable {
    func makeUIView(context: Context) -> UITextView {
      let view = UITextView()
      (view.isEditable, view.isScrollEnabled, view.backgroundColor) = (false, false, .clear)
      view.delegate = context.coordinator
      return view
    }

    func updateUIView(_ view: UITextView, context: Context) {
      context.coordinator.act = act
      if context.coordinator.shown != text { (view.attributedText, context.coordinator.shown) = (text, text) }
    }

    func sizeThatFits(_ proposal: ProposedViewSize, uiView: UITextView, context: Context) -> CGSize? {
      guard let width = proposal.width, width.isFinite else { return nil }
      let height = uiView.sizeThatFits(CGSize(width: width, height: .greatestFiniteMagnitude)).height
      return CGSize(width: width, height: height)
    }
  }

  extension SelectableText.Coordinator: UITextViewDelegate {
    func textView(_ textView: UITextView, editMenuForTextIn range: NSRange, suggestedActions: [UIMenuElement])
      -> UIMenu?
    {
      let own: [UIMenuElement] = SelectionAction.allCases.map { action in
        UIAction(title: action.title) { [act] _ in act(action, range) }
      }
      return UIMenu(children: own + suggestedActions)
    }
  }
#else
  extension SelectableText: NSViewRepresentable {
    func makeNSView(context: Context) -> NSTextView {
      let view = NSTextView()
      (view.isEditable, view.drawsBackground) = (false, false)
      view.textContainer?.lineFragmentPadding = 0
      view.delegate = context.coordinator
      return view
    }

    func updateNSView(_ view: NSTextView, context: Context) {
      context.coordinator.act = act
      guard context.coordinator.shown != text else { return }
      view.textStorage?.setAttributedString(text)
      context.coordinator.shown = text
    }

    func sizeThatFits(_ proposal: ProposedViewSize, nsView: NSTextView, context: Context) -> CGSize? {
      guard let width = proposal.width, width.isFinite else { return nil }
      let room = CGSize(width: width, height: .greatestFiniteMagnitude)
      let used = text.boundingRect(with: room, options: [.usesLineFragmentOrigin, .usesFontLeading], context: nil)
      return CGSize(width: width, height: used.height.rounded(.up))
    }
  }

  extension SelectableText.Coordinator: NSTextViewDelegate {
    func textView(_ view: NSTextView, menu: NSMenu, for event: NSEvent, at charIndex: Int) -> NSMenu? {
      selection = view.selectedRange()
      guard selection.length > 0 else { return menu }
      menu.insertItem(.separator(), at: 0)
      for (index, action) in SelectionAction.allCases.enumerated() {
        let item = NSMenuItem(title: action.title, action: #selector(choose(_:)), keyEquivalent: "")
        (item.target, item.tag) = (self, index)
        menu.insertItem(item, at: index)
      }
      return menu
    }

    @objc private func choose(_ item: NSMenuItem) { act(SelectionAction.allCases[item.tag], selection) }
  }
#endif
