import PDFWire

/// Takes a document's pages in order and hands them on in order, with the scans among them recognised.
struct RecognitionQueue {
  /// How far it reads past a scan to find others for the idle cores.
  private static let mostWaiting: Int = 128

  private let recognizer: any PageRecognizer
  private let kept: RecognizedPages
  private var waiting: [PageWords] = []
  /// The number of the first waiting page.
  private var first: Int
  private var started: Set<Int> = []

  init(from first: Int, recognizer: any PageRecognizer, kept: RecognizedPages) {
    self.first = first
    self.recognizer = recognizer
    self.kept = kept
  }

  mutating func add(_ page: PageWords, _ each: (PageWords) throws -> Void) throws {
    let number = first + waiting.count
    if !page.needsRecognition {
      waiting.append(page)
    } else if let known = try kept.page(number) {
      waiting.append(page.completed(by: known))
    } else {
      if started.count >= recognizer.capacity { try collect() }
      try recognizer.start(number)
      started.insert(number)
      waiting.append(page)
    }
    try handOn(downTo: Self.mostWaiting, each)
  }

  mutating func finish(_ each: (PageWords) throws -> Void) throws { try handOn(downTo: 0, each) }

  private mutating func handOn(downTo most: Int, _ each: (PageWords) throws -> Void) throws {
    while !waiting.isEmpty {
      if started.contains(first) {
        guard waiting.count > most else { return }
        try collect()
      } else {
        first += 1
        try each(waiting.removeFirst())
      }
    }
  }

  private mutating func collect() throws {
    let (number, recognized) = try recognizer.next()
    started.remove(number)
    try kept.keep(recognized, as: number)
    waiting[number - first] = waiting[number - first].completed(by: recognized)
  }
}
