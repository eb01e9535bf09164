import PDFWire

/// Rules that cross or touch, and the cells that they enclose. A side with no rule is closed where the others end.
struct Lattice {
  struct Cell {
    let rows: Range<Int>
    let columns: Range<Int>
  }

  /// Graph paper and plots have more.
  private static let mostRules: Int = 1500
  private static let mostPlaces: Int = 10_000
  /// No line of text fits between rules that are closer, in points.
  private static let narrowest: Float = 4

  let box: Box
  let xs: [Float]
  let ys: [Float]
  /// Row by row, as they start.
  private(set) var cells: [Cell] = []
  private var owners: [Int]

  /// The smallest first, so that a table within a frame gets its own words.
  static func all(in rules: Rules) -> [Lattice] {
    let (level, upright) = (rules.level, rules.upright.filter { $0.height > narrowest })
    guard !upright.isEmpty, level.count <= mostRules, upright.count <= mostRules else { return [] }
    var groups = Array(0..<level.count + upright.count)
    func group(of rule: Int) -> Int {
      var rule = rule
      while groups[rule] != rule { (groups[rule], rule) = (groups[groups[rule]], groups[rule]) }
      return rule
    }
    for (index, post) in upright.enumerated() {
      let reach = post.grown(by: Rules.tolerance + 0.5)
      let near = rules.level(from: reach.top, to: reach.bottom)
      for rail in near.indices where near[rail].meets(reach) {
        let joined = group(of: rail)
        groups[joined] = group(of: level.count + index)
      }
    }
    let members = Dictionary(grouping: groups.indices, by: group).values.filter { $0.count >= 2 }.sorted {
      $0[0] < $1[0]
    }
    return members.compactMap { members in
      Lattice(
        level: members.filter { $0 < level.count }.map { level[$0] },
        upright: members.filter { $0 >= level.count }.map { upright[$0 - level.count] })
    }.sorted { $0.box.area < $1.box.area }
  }

  private init?(level: [Box], upright: [Box]) {
    box = (level + upright).reduce(level[0]) { $0.union($1) }
    xs = Self.edges([box.left] + upright.map(\.left) + [box.right])
    ys = Self.edges([box.top] + level.map(\.top) + [box.bottom])
    let (width, height) = (xs.count - 1, ys.count - 1)
    guard width >= 2, height >= 1, width * height <= Self.mostPlaces else { return nil }
    let walls = Self.sides(upright.map(\.transposed), at: xs, along: ys)
    let floors = Self.sides(level, at: ys, along: xs)
    owners = Array(repeating: -1, count: width * height)
    for place in owners.indices where owners[place] < 0 {
      let (row, column) = place.quotientAndRemainder(dividingBy: width)
      let right = (column + 1..<width).first { walls[$0][row] || owners[row * width + $0] >= 0 } ?? width
      let bottom =
        (row + 1..<height).first { next in
          (column..<right).contains { floors[next][$0] || ($0 > column && walls[$0][next]) }
        } ?? height
      for covered in row..<bottom { for slot in column..<right { owners[covered * width + slot] = cells.count } }
      cells.append(Cell(rows: row..<bottom, columns: column..<right))
    }
  }

  func cell(row: Int, column: Int) -> Int { owners[row * (xs.count - 1) + column] }

  /// The cell in which a box has its centre.
  func cell(at box: Box) -> Int {
    cell(row: ys.dropLast().lastIndex { $0 <= box.midY } ?? 0, column: xs.dropLast().lastIndex { $0 <= box.midX } ?? 0)
  }

  func bounds(of cell: Cell) -> Box {
    Box(
      left: xs[cell.columns.lowerBound], top: ys[cell.rows.lowerBound], right: xs[cell.columns.upperBound],
      bottom: ys[cell.rows.upperBound])
  }

  private static func edges(_ places: [Float]) -> [Float] {
    places.sorted().reduce(into: []) { edges, place in
      if edges.last.map({ place - $0 > narrowest }) ?? true { edges.append(place) }
    }
  }

  /// For each edge, whether a rule runs along each stretch of it.
  private static func sides(_ rules: [Box], at edges: [Float], along stops: [Float]) -> [[Bool]] {
    var sides = [[Bool]](repeating: Array(repeating: false, count: stops.count - 1), count: edges.count)
    for rule in rules {
      guard let edge = edges.lastIndex(where: { $0 <= rule.top }) else { continue }
      for stretch in 0..<stops.count - 1 {
        let middle = (stops[stretch] + stops[stretch + 1]) / 2
        if rule.left < middle && middle < rule.right { sides[edge][stretch] = true }
      }
    }
    return sides
  }
}
