import FolioCore
import FolioText

/// One run of a format's reader: the file, its limits, and where the results go.
struct Reading {
  let source: any ByteSource
  let limits: ReadingLimits
  let stop: StopSignal
  var recognized: RecognizedPages = RecognizedPages()
  let progress: (_ done: Int, _ total: Int) -> Void
  let emit: (PageContent) throws -> Void
  /// What the person says that the text is in.
  var encoding: TextEncoding?
}
