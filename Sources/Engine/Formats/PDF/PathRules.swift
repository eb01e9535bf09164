import PDFWire

/// Follows a page's drawing operators, and keeps the level and upright lines that they paint. PDFKit tells of none.
struct PathRules {
  /// A PDF's matrix, as the images of the two unit vectors and of the origin.
  struct Matrix {
    let across: SIMD2<Float>
    let up: SIMD2<Float>
    let origin: SIMD2<Float>

    /// Takes six numbers.
    init(_ numbers: [Float]) {
      (across, up, origin) = ([numbers[0], numbers[1]], [numbers[2], numbers[3]], [numbers[4], numbers[5]])
    }

    func place(_ x: Float, _ y: Float) -> SIMD2<Float> { across * x + up * y + origin }

    func applied(after inner: Matrix) -> Matrix {
      let columns = [place(inner.across.x, inner.across.y) - origin, place(inner.up.x, inner.up.y) - origin]
      return Matrix((columns + [place(inner.origin.x, inner.origin.y)]).flatMap { [$0.x, $0.y] })
    }
  }

  /// A filled shape up to this thick, in points, is a line.
  private static let thickest: Float = 3
  /// A map or a plot can have any number of paths. Past these, a page has no tables worth finding.
  private static let most: Int = 10_000

  private(set) var rules: [Box] = []
  private var matrix: Matrix
  private var saved: [Matrix] = []
  private var point: SIMD2<Float> = .zero
  private var start: SIMD2<Float> = .zero
  /// The straight stretches of the path in hand, and the bounds of each of its parts.
  private var sides: [Box] = []
  private var parts: [Box] = []

  /// `matrix` leads to points from the top left corner of the page as it is shown.
  init(matrix: Matrix) { self.matrix = matrix }

  mutating func apply(_ name: String, _ numbers: [Float]) {
    switch (name, numbers.count) {
    case ("q", _): if saved.count < Self.most { saved.append(matrix) }
    case ("Q", _): matrix = saved.popLast() ?? matrix
    case ("cm", 6): matrix = matrix.applied(after: Matrix(numbers))
    case ("m", 2): move(to: matrix.place(numbers[0], numbers[1]))
    case ("l", 2): draw(to: matrix.place(numbers[0], numbers[1]))
    case ("c", 4), ("c", 6):
      draw(to: matrix.place(numbers[numbers.count - 2], numbers[numbers.count - 1]), isStraight: false)
    case ("h", _): draw(to: start)
    case ("re", 4):
      let (left, bottom, right, top) = (numbers[0], numbers[1], numbers[0] + numbers[2], numbers[1] + numbers[3])
      move(to: matrix.place(left, bottom))
      for (x, y) in [(right, bottom), (right, top), (left, top), (left, bottom)] { draw(to: matrix.place(x, y)) }
    case ("S", _): paint(sides.filter { min($0.width, $0.height) < 0.5 })
    case ("f", _): paint(parts.filter { min($0.width, $0.height) <= Self.thickest })
    case ("n", _): paint([])
    default: break
    }
  }

  private mutating func move(to place: SIMD2<Float>) {
    (start, point) = (place, place)
    if parts.count < Self.most { parts.append(Self.box(at: place)) }
  }

  private mutating func draw(to place: SIMD2<Float>, isStraight: Bool = true) {
    let side = Self.box(at: point).union(Self.box(at: place))
    if isStraight, sides.count < Self.most { sides.append(side) }
    if let part = parts.popLast() { parts.append(part.union(side)) }
    point = place
  }

  private mutating func paint(_ lines: [Box]) {
    let kept = lines.filter {
      max($0.width, $0.height) > 2 && [$0.left, $0.top, $0.right, $0.bottom].allSatisfy { abs($0) < 1e6 }
    }
    rules += kept.prefix(Self.most - rules.count).map(\.centreLine)
    (sides, parts) = ([], [])
  }

  private static func box(at place: SIMD2<Float>) -> Box {
    Box(left: place.x, top: place.y, right: place.x, bottom: place.y)
  }
}
