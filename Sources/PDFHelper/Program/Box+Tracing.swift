import CPoppler
import PDFWire

extension Box {
  init(_ rect: FolioRect) {
    self.init(left: Float(rect.left), top: Float(rect.top), right: Float(rect.right), bottom: Float(rect.bottom))
  }

  init(x: Float, y: Float) { self.init(left: x, top: y, right: x, bottom: y) }

  init(_ point: FolioPoint) { self.init(x: Float(point.x), y: Float(point.y)) }
}
