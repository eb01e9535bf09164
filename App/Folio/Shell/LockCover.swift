import AppModel
import SwiftUI

/// Hides its content while the app is locked. The window has one, and so does each sheet.
struct LockCover: ViewModifier {
  let lock: AppLock

  func body(content: Content) -> some View {
    content.opacity(lock.isCovering ? 0 : 1).disabled(lock.isLocked).accessibilityHidden(lock.isCovering)
      .overlay { if lock.isCovering { cover } }
  }

  private var cover: some View {
    ContentUnavailableView {
      Label("Folio Is Locked", systemImage: "lock")
    } description: {
      if let problem = lock.problem { Text(problem.cause) }
    } actions: {
      if lock.isLocked { TaskButton("Unlock") { await lock.unlock() }.buttonStyle(.borderedProminent) }
    }
    .background(.background)
  }
}
