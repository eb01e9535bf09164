import AppModel
import SwiftUI

struct RootView: View {
  let app: AppState
  @Environment(\.scenePhase) private var phase: ScenePhase

  var body: some View {
    ZStack {
      if let session = app.session {
        if app.isWelcoming {
          WelcomeView(app: app, models: session.models)
        } else if !app.lock.isLocked {
          // A cover would leave a Mac's toolbar, and any picker, in sight.
          MainView(app: app, session: session, navigation: session.navigation)
        }
      } else {
        LoadingView(loading: app.loading) { await app.start() }
      }
    }
    .frame(maxWidth: .infinity, maxHeight: .infinity)
    .sheetSize(width: 720, height: 520)
    .modifier(DialogPresenter(dialogs: app.dialogs))
    .modifier(LockCover(lock: app.lock))
    .addingDroppedFiles(to: app)
    .onOpenURL { url in Task { await app.add([url]) } }
    .onChange(of: phase, initial: true) {
      if phase == .active { Task { await app.becomeActive() } }
      #if os(iOS)
        app.lock.setInFront(phase == .active)
        if phase == .background {
          app.lock.engage()
          BackgroundIndexing.enterBackground()
        }
      #endif
    }
  }
}
