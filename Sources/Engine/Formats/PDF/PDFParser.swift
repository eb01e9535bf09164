import PDFWire

/// The PDF library of a platform. It only finds words and draws; layout is the same everywhere.
protocol PDFParser {
  var summary: PDFSummary { get }

  /// Hands over the pages in order.
  func readPages(_ numbers: ClosedRange<Int>, _ each: (PageWords) throws -> Void) throws

  func render(_ command: RenderCommand) throws -> [UInt8]
}
