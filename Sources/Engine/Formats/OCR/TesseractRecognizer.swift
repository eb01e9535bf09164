#if os(Linux)
  import FolioValues
  import Foundation
  import PDFWire

  /// Recognises a page at a time in each of several `folio-pdf` processes, which start when they are first needed.
  final class TesseractRecognizer: PageRecognizer {
    /// What one process holds for a large page.
    private static let memoryEach: UInt64 = 1 << 29

    let capacity: Int
    private let reading: Reading
    private let launch: () throws -> ParserProcess
    private var idle: [ParserProcess] = []
    private var busy: [(process: ParserProcess, page: Int)] = []

    init(_ reading: Reading, launch: @escaping () throws -> ParserProcess) {
      let machine = ProcessInfo.processInfo
      capacity = max(min(machine.activeProcessorCount, Int(machine.physicalMemory / 2 / Self.memoryEach)), 1)
      self.reading = reading
      self.launch = launch
    }

    func start(_ number: Int) throws {
      let process = try idle.popLast() ?? launch()
      try process.send(.recognize, RecognizeCommand(page: number, languageFolder: reading.limits.languageFolder))
      busy.append((process, number))
    }

    func next() throws -> (number: Int, page: PageWords) {
      while true {
        let index = try ParserProcess.awaitAny(of: busy.map(\.process), patience: reading.limits.recognitionTime)
        let (process, number) = busy[index]
        do {
          guard let page: PageWords = try process.step(.page, patience: reading.limits.recognitionTime) else {
            continue
          }
          idle.append(busy.remove(at: index).process)
          return (number, page)
        } catch let error as FolioError where process.hasEnded && [.timedOut, .corrupt].contains(error.code) {
          // One bad picture does not cost the document its other pages.
          busy.remove(at: index)
          return (number, .unreadable)
        }
      }
    }
  }
#endif
