import FolioText
import FolioValues

extension [Heading] {
  /// The same entries with levels that start at 1 and never skip one on the way down.
  var levelled: [Heading] {
    var open: [Int] = []
    return map { heading in
      while let last = open.last, last >= heading.level { open.removeLast() }
      open.append(heading.level)
      return Heading(title: heading.title, level: open.count, page: heading.page, offset: heading.offset)
    }
  }

  /// Drops the lines of a printed contents list, which look like headings but have no text of their own.
  /// `bodyOffsets` has the length of the body text before each entry, and then of all of it.
  func withoutContentsList(bodyOffsets: [Int]) -> [Heading] {
    let lastUse = [String: Int](enumerated().map { ($1.title.lowercased(), $0) }) { $1 }
    var emptyRun = 0
    return indices.filter { index in
      let end = self[(index + 1)...].firstIndex { $0.level <= self[index].level } ?? count
      let isEmpty = bodyOffsets[end] == bodyOffsets[index]
      // The list's last line seems to own whatever follows the list.
      let endsList =
        emptyRun >= 2 && self[index - 1].level >= self[index].level
        && lastUse[self[index].title.lowercased()] != index && self[index - emptyRun].title != self[index].title
      emptyRun = isEmpty ? emptyRun + 1 : 0
      return !isEmpty && !endsList
    }.map { self[$0] }
  }
}
