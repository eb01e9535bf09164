import FolioText
import FolioValues

/// Chooses each page's label: the file's own, or else the numbers printed on its pages.
enum PageLabels {
  /// Chapter openings, plates and blank pages carry no number, but count.
  private static let longestUnnumberedRun: Int = 4

  static func labels(declared: [String], printed: [PageEdges.Printed?]) -> [String] {
    let physical = declared.indices.map { String($0 + 1) }
    let isDeclared = zip(declared, physical).contains { !$0.isEmpty && $0 != $1 }
    let labels = isDeclared ? declared.map(\.nonEmpty) : continued(printed)
    let taken = Set(labels.compactMap { $0 })
    return labels.enumerated().map { $1 ?? Page.label(ofUnnumbered: $0 + 1, among: taken) }
  }

  private static func continued(_ printed: [PageEdges.Printed?]) -> [String?] {
    let numbered = printed.indices.filter { printed[$0] != nil }
    guard numbered.count * 4 >= printed.count else { return printed.map { _ in nil } }
    var runs = printed
    for (before, after) in zip([-1] + numbered, numbered + [printed.count]) {
      let (last, next) = (before >= 0 ? printed[before] : nil, after < printed.count ? printed[after] : nil)
      for index in before + 1..<after {
        if last == next || (after - index <= longestUnnumberedRun && next?.label(onPage: index + 1) != nil) {
          runs[index] = next
        } else if index - before <= longestUnnumberedRun {
          runs[index] = last
        }
      }
    }
    return runs.enumerated().map { $1?.label(onPage: $0 + 1) }
  }
}
