import AppModel
import SwiftUI
import UniformTypeIdentifiers

@MainActor
func copyToClipboard(_ text: String) {
  #if os(iOS)
    UIPasteboard.general.string = text
  #else
    NSPasteboard.general.clearContents()
    NSPasteboard.general.setString(text, forType: .string)
  #endif
}

#if os(iOS)
  typealias PlatformColor = UIColor
  typealias PlatformFont = UIFont
#else
  typealias PlatformColor = NSColor
  typealias PlatformFont = NSFont
#endif

struct Picture {
  let image: Image
  /// Its width over its height.
  let shape: CGFloat

  init?(encoded data: Data?) {
    #if os(iOS)
      guard let data, let decoded = UIImage(data: data) else { return nil }
      image = Image(uiImage: decoded)
    #else
      guard let data, let decoded = NSImage(data: data) else { return nil }
      image = Image(nsImage: decoded)
    #endif
    shape = decoded.size.width / max(decoded.size.height, 1)
  }
}

extension View {
  func inlineTitle() -> some View {
    #if os(iOS)
      navigationBarTitleDisplayMode(.inline)
    #else
      self
    #endif
  }

  /// For addresses, names of models and codes.
  func literalInput() -> some View {
    #if os(iOS)
      autocorrectionDisabled().textInputAutocapitalization(.never)
    #else
      autocorrectionDisabled()
    #endif
  }

  /// A Mac's sheet is as small as its content allows.
  func sheetSize(width: CGFloat, height: CGFloat) -> some View {
    #if os(iOS)
      self
    #else
      frame(minWidth: width, minHeight: height)
    #endif
  }

  /// A Mac lends the dropped file itself; iOS lends a copy, and only for a moment.
  func addingDroppedFiles(to app: AppState) -> some View {
    #if os(iOS)
      onDrop(of: [.pdf, .epub, .text, .jpeg, .png, .tiff, .folder, .compositeContent], isTargeted: nil) { providers in
        Task {
          do {
            for provider in providers { try await provider.copyFile(into: Surroundings.dropInbox) }
          } catch {
            app.report(error)
          }
          await app.addWaitingFiles()
        }
        return true
      }
    #else
      dropDestination(for: URL.self) { urls, _ in
        Task { await app.add(urls) }
        return true
      }
    #endif
  }
}
