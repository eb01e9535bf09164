import FolioCore
import FolioFormats

extension SamplePDF {
  /// Its first page as a PNG, at 144 dots an inch.
  func picture() throws -> [UInt8] {
    try DocumentReader().renderPage(1, of: bytes, password: nil, highlighting: [], scale: 2, stop: StopSignal())
  }

  /// Adds a page that is only a picture of another's first. A PDF can hold a PNG's compressed rows as they are.
  mutating func addScan(of original: SamplePDF, stamp: [Text] = []) throws {
    var (rest, rows) = (try original.picture().dropFirst(8), [UInt8]())
    while !rest.isEmpty {
      let length = rest.prefix(4).reduce(0) { $0 << 8 | Int($1) }
      if rest.dropFirst(4).starts(with: "IDAT".utf8) { rows += rest.dropFirst(8).prefix(length) }
      rest = rest.dropFirst(length + 12)
    }
    let entries = """
      /Subtype /Image /Width 1200 /Height 1600 /BitsPerComponent 8 /ColorSpace /DeviceRGB \
      /Filter [/ASCIIHexDecode /FlateDecode] /DecodeParms [null << /Predictor 15 /Colors 3 /Columns 1200 >>]
      """
    let hex = rows.map { ($0 < 16 ? "0" : "") + String($0, radix: 16) }.joined()
    let image = add(object: Self.stream(hex + ">", entries: entries))
    addPage(stamp, drawing: "q 600 0 0 800 0 0 cm /Scan Do Q", forms: "/Scan \(image) 0 R")
  }
}
