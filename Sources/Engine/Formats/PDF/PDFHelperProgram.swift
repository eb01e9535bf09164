#if os(Linux)
  import FolioValues
  import Foundation

  /// Where the `folio-pdf` program is.
  package enum PDFHelperProgram {
    /// `FOLIO_PDF_HELPER`, or else the program beside the running one, or in the `libexec` beside its folder.
    package static func path() throws -> String {
      if let chosen = ProcessInfo.processInfo.environment["FOLIO_PDF_HELPER"], !chosen.isEmpty {
        guard access(chosen, X_OK) == 0 else { throw cannotStart("FOLIO_PDF_HELPER does not name a program") }
        return chosen
      }
      let running = try FileManager.default.destinationOfSymbolicLink(atPath: "/proc/self/exe")
      let folder = URL(fileURLWithPath: running).deletingLastPathComponent().path
      let places = ["\(folder)/folio-pdf", "\(folder)/../libexec/folio-pdf"]
      guard let found = places.first(where: { access($0, X_OK) == 0 }) else {
        throw cannotStart("it is not in \(folder)")
      }
      return found
    }

    static func cannotStart(_ reason: String) -> FolioError {
      FolioError(
        .failed, "Folio could not start folio-pdf, which reads PDF files: \(reason).",
        next: "Install Folio again, or set FOLIO_PDF_HELPER to the path of folio-pdf.")
    }
  }
#endif
