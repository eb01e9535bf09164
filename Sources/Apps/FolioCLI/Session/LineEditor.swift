import CEditLine
import FolioCore
import FolioInference
import FolioKit
import Foundation

/// Reads lines from the terminal with libedit. Its history lives in memory only. One read runs at a time.
final class LineEditor: @unchecked Sendable {
  private let history: OpaquePointer? = history_init()
  private var editor: OpaquePointer?
  private var prompt: UnsafeMutablePointer<CChar>?
  private var signal: StopSignal = StopSignal()
  private var isMorePending: Bool = false

  init?() {
    guard isatty(STDIN_FILENO) == 1, history != nil else { return nil }
    editor = folio_editor_open(
      history, Unmanaged.passUnretained(self).toOpaque(), { LineEditor.owner(of: $0).prompt },
      { editor, character in character.map(LineEditor.owner(of: editor).readCharacter) ?? -1 })
    guard editor != nil else { return nil }
  }

  deinit {
    if let editor { el_end(editor) }
    if let history { history_end(history) }
    free(prompt)
  }

  /// A message, or nil at the end of input. Pasted lines, and lines that end in a backslash, come as one.
  func read() async throws -> String? {
    try await offload { [self] signal in
      self.signal = signal
      // Lines that were typed during the last reply are not a paste.
      let wasTypedAhead = Self.waitForInput(milliseconds: 0)
      var lines: [String] = []
      while let line = line(after: lines.isEmpty ? "> " : ". ") {
        let isPasted = isMorePending && !wasTypedAhead
        lines.append(line.hasSuffix("\\") && !isPasted ? String(line.dropLast()) : line)
        guard line.hasSuffix("\\") || isPasted else { break }
      }
      try signal.check()
      guard !lines.isEmpty else { return nil }
      let message = lines.joined(separator: "\n")
      if !message.isEmpty { folio_history_add(history, message) }
      return message
    }
  }

  private func line(after text: String) -> String? {
    free(prompt)
    prompt = strdup(text)
    el_resize(editor)
    var count: Int32 = 0
    guard let line = el_gets(editor, &count), count > 0 else { return nil }
    return String(cString: line).trimmingCharacters(in: .newlines)
  }

  /// libedit's own reader could not be stopped from another thread. Returns 1, 0 at the end, or -1 when stopped.
  private func readCharacter(into character: UnsafeMutablePointer<wchar_t>) -> Int32 {
    var assembler = UTF8Assembler()
    while !signal.isStopped {
      guard Self.waitForInput(milliseconds: 50) else { continue }
      var byte: UInt8 = 0
      let count = Foundation.read(STDIN_FILENO, &byte, 1)
      if count < 0, errno == EINTR || errno == EAGAIN { continue }
      guard count == 1 else { return 0 }
      guard let scalar = assembler.append([byte]).unicodeScalars.last else { continue }
      character.pointee = wchar_t(scalar.value)
      isMorePending = Self.waitForInput(milliseconds: 0)
      return 1
    }
    return -1
  }

  private static func waitForInput(milliseconds: Int32) -> Bool {
    var input = pollfd(fd: STDIN_FILENO, events: Int16(POLLIN), revents: 0)
    return poll(&input, 1, milliseconds) > 0
  }

  private static func owner(of editor: OpaquePointer?) -> LineEditor {
    Unmanaged<LineEditor>.fromOpaque(folio_editor_owner(editor)).takeUnretainedValue()
  }
}
