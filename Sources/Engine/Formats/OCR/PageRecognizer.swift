import PDFWire

/// The text recognition of a platform, which may work on several pages at once.
protocol PageRecognizer: AnyObject {
  /// How many pages may have been started and not yet handed back.
  var capacity: Int { get }

  func start(_ number: Int) throws

  /// Waits for any of the started pages. One that cannot be recognised comes back as `unreadable`.
  func next() throws -> (number: Int, page: PageWords)
}
