#if os(Linux)
  import FolioCore
  import PDFWire
  import Testing

  @testable import FolioFormats

  @Suite struct PathRulesTests {
    @Test(arguments: [
      "50 600 m 350 600 l S", "50 500 300 100 re S", "50 600 300 1 re 50 300 300 100 re f", "50 600 300 1 re n",
      "q 0 2 -2 0 400 100 cm q 1 0 0 1 5 9 cm 10 10 m 90 10 l S Q Q 50 50 m 90 50 l S",
      "50 500 m 100 500 l 150 500 150 600 100 600 c 50 600 l h S",
    ])
    func findsTheRulesThatPopplerDoes(drawing: String) throws {
      var paths = PathRules(matrix: PathRules.Matrix([1, 0, 0, -1, 0, 800]))
      var numbers: [Float] = []
      for word in drawing.split(separator: " ") {
        if let number = Float(word) {
          numbers.append(number)
        } else {
          paths.apply(String(word), numbers)
          numbers = []
        }
      }
      let reading = Reading(
        source: SamplePDF([], drawing: drawing).bytes, limits: ReadingLimits(), stop: StopSignal(),
        progress: { _, _ in },
        emit: { _ in })
      var expected: [Box] = []
      try PopplerParser(reading, password: nil, isPicture: false).readPages(1...1) { expected = $0.rules }
      #expect(paths.rules == expected)
    }

    @Test(arguments: [
      ((70, 87, 197), ["500"]), ((70, 106, 197), ["500", "700"]),
      ((70, 87, 202), []), ((20, 400, 197), []),
    ])
    func wordsAndRulesAloneShowTheStrikesThatPopplerFinds(line: (Int, Int, Int), struck: [String]) throws {
      let drawing = SamplePDF.rule(line.0, line.2, line.1, line.2)
      let reading = Reading(
        source: SamplePDF([.init(words: "Pay 500 700 euros.", y: 200)], drawing: drawing).bytes,
        limits: ReadingLimits(),
        stop: StopSignal(), progress: { _, _ in }, emit: { _ in })
      try PopplerParser(reading, password: nil, isPicture: false).readPages(1...1) { read in
        var page = read
        for index in page.words.indices { page.words[index].traits.remove(.struck) }
        page.rules = [Box(left: Float(line.0), top: Float(line.2), right: Float(line.1), bottom: Float(line.2))]
        page.markStruckWords()
        for marked in [read, page] {
          #expect(marked.words.filter { $0.traits.contains(.struck) }.map(\.text) == struck)
        }
      }
    }
  }
#endif
