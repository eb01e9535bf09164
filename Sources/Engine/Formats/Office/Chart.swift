/// The figures that a chart was last drawn from.
enum Chart {
  /// A row for each category, and a column for each series. Nil if the series do not share their categories.
  static func table(of chart: Element) -> Table? {
    let series = chart.descendants("ser").prefix(255)
    let categories = series.map { points($0.child("cat") ?? $0.child("xVal")) }
    let values = series.map { points($0.child("val") ?? $0.child("yVal")) }
    guard let labels = categories.first, categories.allSatisfy({ $0 == labels || $0.isEmpty }),
      values.contains(where: { !$0.isEmpty }), chart.descendant("lvl") == nil
    else { return nil }
    let titles = chart.descendants("title").map { $0.descendants("t").map(\.text).joined().cleaned }
    let names = series.map { $0.child("tx")?.descendant("v")?.text.cleaned ?? "" }
    let rows = Set(values.flatMap(\.keys)).sorted().map { index in
      [labels[index] ?? String(index + 1)] + values.map { $0[index] ?? "" }
    }
    return Table(
      caption: titles.compactMap(\.nonEmpty).joined(separator: "; "), headerRows: 1,
      rows: ([[""] + names] + rows).map { $0.map { Table.Cell(text: $0) } })
  }

  private static func points(_ data: Element?) -> [Int: String] {
    let format = data?.descendant("formatCode").map { NumberFormat($0.text) }
    let pairs = (data?.descendants("pt") ?? []).map { point in
      let text = point.child("v")?.text.cleaned ?? ""
      return (point.number("idx") ?? 0, Double(text).flatMap { format?.text(of: $0).cleaned } ?? text)
    }
    return Dictionary(pairs) { first, _ in first }
  }
}
