import CTesseract
import PDFWire

/// A JPEG, PNG or TIFF file. Each of its pictures is a scanned page.
final class PictureFile: Document {
  /// Pictures seldom say truly how large they are, so each is given the area of an A4 page, in points.
  private static let area: Double = 595 * 842

  private let stream: UnsafeMutablePointer<FILE>
  private let isTIFF: Bool
  private let turns: Int
  private var count: Int32 = 1

  init(_ file: RemoteFile) throws(OpeningFailure) {
    guard let stream = file.cStream() else { throw .damaged }
    var head = [UInt8](repeating: 0, count: 1 << 16)
    head.removeLast(head.count - fread(&head, 1, head.count, stream))
    self.stream = stream
    isTIFF = head.first == 0x49 || head.first == 0x4D
    turns = JPEGOrientation.turns(of: head)
    rewind(stream)
    if isTIFF, let library = Bitmap.library, library.tiffGetCount(stream, &count) != 0 { throw .damaged }
  }

  func summary() -> PDFSummary { PDFSummary(pageCount: Int(count)) }

  func words(onPage number: Int) -> PageWords? { PageWords(width: 595, height: 842, origin: .scan) }

  func sheet(_ number: Int) -> Sheet? {
    rewind(stream)
    let read = Bitmap {
      isTIFF ? $0.pixReadStreamTiff(stream, Int32(clamping: number - 1)) : $0.pixReadStream(stream, 0)
    }
    guard let picture = read?.map({ $0.pixRemoveAlpha($1) })?.turned(turns) else { return nil }
    // A fax has half as many rows to the inch as columns.
    let (across, down) = (picture.library.pixGetXRes(picture.handle), picture.library.pixGetYRes(picture.handle))
    let stretch = across > 0 && down > 0 ? min(max(Double(across) / Double(down), 0.25), 4) : 1
    let (width, height) = (Double(picture.width), Double(picture.height) * stretch)
    let scale = (width * height / Self.area).squareRoot()
    // The letters of a screenshot are too few pixels high.
    return Sheet(width: width / scale, height: height / scale) {
      scale < 2 ? scale * 2 : scale
    } draw: { canvas, wanted in
      picture.paint(
        on: canvas, width: max(Int(width * wanted / scale + 0.5), 1), height: max(Int(height * wanted / scale + 0.5), 1)
      )
    }
  }
}
