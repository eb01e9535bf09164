import FolioCore
import FolioText
import FolioValues

/// One run of a format's reader: the file, its limits, and where the results go.
struct Reading {
  let source: any ByteSource
  let limits: ReadingLimits
  let stop: StopSignal
  let progress: (_ done: Int, _ total: Int) -> Void
  let emit: (PageContent) throws -> Void
}
