import AppModel
import SwiftUI

enum ReaderTheme: String, CaseIterable {
  case system, sepia, night

  var title: LocalizedStringKey {
    switch self {
    case .system: "Automatic"
    case .sepia: "Sepia"
    case .night: "Night"
    }
  }

  var paper: Color {
    switch self {
    case .system: .clear
    case .sepia: Color(red: 0.97, green: 0.93, blue: 0.85)
    case .night: Color(white: 0.07)
    }
  }

  var ink: Color {
    switch self {
    case .system: .primary
    case .sepia: Color(red: 0.24, green: 0.18, blue: 0.11)
    case .night: Color(white: 0.8)
    }
  }
}

/// How a page's text is set.
struct PageStyle {
  let theme: ReaderTheme
  let size: CGFloat

  func attributedText(of page: ReaderPage) -> NSAttributedString {
    let paragraph = NSMutableParagraphStyle()
    paragraph.lineSpacing = size / 4
    let text = NSMutableAttributedString(
      string: page.text,
      attributes: [.font: font(), .foregroundColor: PlatformColor(theme.ink), .paragraphStyle: paragraph])
    for span in page.spans { text.addAttributes(attributes(of: span.style), range: span.range) }
    return text
  }

  private func attributes(of style: ReaderPage.Span.Style) -> [NSAttributedString.Key: Any] {
    switch style {
    case .heading: [.font: font(scale: 1.2, weight: .bold)]
    case .fixedWidth: [.font: font(scale: 0.8, isFixedWidth: true)]
    case .highlight: [.backgroundColor: PlatformColor(Color.yellow.opacity(0.35))]
    case .marked: [.backgroundColor: PlatformColor(Color.blue.opacity(0.25))]
    }
  }

  private func font(scale: CGFloat = 1, weight: PlatformFont.Weight = .regular, isFixedWidth: Bool = false)
    -> PlatformFont
  {
    let plain = PlatformFont.systemFont(ofSize: size * scale, weight: weight)
    let design = plain.fontDescriptor.withDesign(isFixedWidth ? .monospaced : .serif)
    return design.flatMap { PlatformFont(descriptor: $0, size: size * scale) } ?? plain
  }
}
