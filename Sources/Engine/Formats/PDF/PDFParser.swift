import PDFWire

/// The PDF library of a platform, which also takes a picture file for a PDF of scans.
/// It only finds words and draws; layout is the same everywhere.
protocol PDFParser {
  var summary: PDFSummary { get }

  /// Hands over the pages in order.
  func readPages(_ numbers: ClosedRange<Int>, _ each: (PageWords) throws -> Void) throws

  func recognizer() -> any PageRecognizer

  func render(_ command: RenderCommand) throws -> [UInt8]
}
