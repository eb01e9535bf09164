import AppModel
import SwiftUI

#if os(iOS)
  import PDFKit
  import VisionKit

  /// The system's document camera. Its pages become one PDF.
  private struct PaperScanner: UIViewControllerRepresentable {
    let app: AppState

    @MainActor
    final class Coordinator: NSObject, @preconcurrency VNDocumentCameraViewControllerDelegate {
      private let app: AppState

      init(app: AppState) { self.app = app }

      func documentCameraViewController(
        _ controller: VNDocumentCameraViewController, didFinishWith scan: VNDocumentCameraScan
      ) {
        finish(
          Result {
            let document = PDFDocument()
            for index in 0..<scan.pageCount {
              guard let page = PDFPage(image: scan.imageOfPage(at: index), options: [.compressionQuality: 0.8]) else {
                throw CocoaError(.fileWriteUnknown)
              }
              document.insert(page, at: index)
            }
            guard let data = document.dataRepresentation() else { throw CocoaError(.fileWriteUnknown) }
            return data
          })
      }

      func documentCameraViewControllerDidCancel(_ controller: VNDocumentCameraViewController) {
        finish(.failure(CancellationError()))
      }

      func documentCameraViewController(_ controller: VNDocumentCameraViewController, didFailWithError error: any Error)
      {
        finish(.failure(error))
      }

      private func finish(_ result: Result<Data, any Error>) { Task { await app.add(scan: result) } }
    }

    func makeCoordinator() -> Coordinator { Coordinator(app: app) }

    func makeUIViewController(context: Context) -> VNDocumentCameraViewController {
      let camera = VNDocumentCameraViewController()
      camera.delegate = context.coordinator
      return camera
    }

    func updateUIViewController(_ camera: VNDocumentCameraViewController, context: Context) {}
  }
#endif

/// Nothing on a device with no document camera.
struct ScanButton: View {
  let navigation: Navigation

  var body: some View {
    #if os(iOS)
      if VNDocumentCameraViewController.isSupported {
        Button("Scan Paper", systemImage: "doc.viewfinder") { navigation.isScanning = true }
      }
    #else
      EmptyView()
    #endif
  }
}

extension View {
  func scanningPaper(isPresented: Binding<Bool>, into app: AppState) -> some View {
    #if os(iOS)
      fullScreenCover(isPresented: isPresented) { PaperScanner(app: app).ignoresSafeArea() }
    #else
      self
    #endif
  }
}
