extension String {
  /// The text between two UTF-8 offsets. Offsets past the end are cut back to it.
  package subscript(bytes range: Range<Int>) -> String {
    var text = self
    return text.withUTF8 {
      String(decoding: UnsafeBufferPointer(rebasing: $0[range.clamped(to: 0..<$0.count)]), as: UTF8.self)
    }
  }

  /// Where `part` stands byte for byte.
  package func byteRanges(of part: String) -> [Range<Int>] {
    part.isEmpty ? [] : Array(utf8).ranges(of: Array(part.utf8))
  }
}

extension Collection {
  package var nonEmpty: Self? { isEmpty ? nil : self }
}

extension Array {
  /// The first index at which `isReached` holds, or the count. It must hold for all later elements too.
  package func firstIndex(reaching isReached: (Element) -> Bool) -> Int {
    var (low, high) = (0, count)
    while low < high {
      let middle = (low + high) / 2
      if isReached(self[middle]) { high = middle } else { low = middle + 1 }
    }
    return low
  }
}
