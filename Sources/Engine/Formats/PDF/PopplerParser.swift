#if os(Linux)
  import FolioCore
  import Foundation
  import PDFWire

  /// Reads a PDF through `folio-pdf` processes, which take its pages in turns.
  struct PopplerParser: PDFParser {
    /// Each process parses the file's tables and fonts again, which fewer pages do not repay.
    private static let pagesPerProcess: Int = 12
    private static let mostProcesses: Int = 6

    let summary: PDFSummary
    private let reading: Reading
    private let launch: () throws -> ParserProcess
    private let first: ParserProcess

    init(_ reading: Reading, password: String?, isPicture: Bool) throws {
      self.reading = reading
      launch = { try ParserProcess(reading, password: password, isPicture: isPicture) }
      first = try launch()
      summary = try first.receive(.opened)
    }

    func recognizer() -> any PageRecognizer { TesseractRecognizer(reading, launch: launch) }

    func readPages(_ numbers: ClosedRange<Int>, _ each: (PageWords) throws -> Void) throws {
      let cores = ProcessInfo.processInfo.activeProcessorCount
      let count = max(1, min(numbers.count / Self.pagesPerProcess, cores, Self.mostProcesses))
      let processes = try [first] + (1..<count).map { _ in try launch() }
      for (index, process) in processes.enumerated() {
        try process.send(
          .readPages, PagesCommand(first: numbers.lowerBound + index, last: numbers.upperBound, step: count))
      }
      for index in 0..<numbers.count { try each(processes[index % count].receive(.page)) }
    }

    func render(_ command: RenderCommand) throws -> [UInt8] {
      try first.send(.render, command)
      return try first.receive(.bytes)
    }
  }
#endif
