#if os(iOS)
  import Foundation
  import UniformTypeIdentifiers

  extension NSItemProvider {
    /// Copies the item's file into a folder of its own in `inbox`. The folder is hidden until the file is whole.
    @MainActor
    func copyFile(into inbox: URL) async throws {
      let type = registeredContentTypes.first { !$0.conforms(to: .url) } ?? UTType.data
      try await withCheckedThrowingContinuation { (continuation: CheckedContinuation<Void, any Error>) in
        // The system deletes its copy when this closure returns.
        _ = loadFileRepresentation(forTypeIdentifier: type.identifier) { @Sendable url, error in
          let result = Result<Void, any Error> {
            guard let url else { throw error ?? CocoaError(.fileReadUnknown) }
            let name = UUID().uuidString
            let draft = inbox.appending(path: "." + name)
            try FileManager.default.createDirectory(at: draft, withIntermediateDirectories: true)
            try FileManager.default.copyItem(at: url, to: draft.appending(path: url.lastPathComponent))
            try Self.protect(draft)
            try FileManager.default.moveItem(at: draft, to: inbox.appending(path: name))
          }
          continuation.resume(with: result)
        }
      }
    }

    /// Has the system encrypt the files under the passcode whenever the device is locked, and keep them out of backups.
    private static func protect(_ folder: URL) throws {
      for name in try FileManager.default.subpathsOfDirectory(atPath: folder.path) {
        try FileManager.default.setAttributes(
          [.protectionKey: FileProtectionType.completeUnlessOpen], ofItemAtPath: folder.appending(path: name).path)
      }
      var (folder, values) = (folder, URLResourceValues())
      values.isExcludedFromBackup = true
      try folder.setResourceValues(values)
    }
  }
#endif
