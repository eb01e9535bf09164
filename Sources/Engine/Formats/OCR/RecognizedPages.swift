import PDFWire

/// Where a document's recognised pages are kept, so that none is recognised twice: not after a stop, nor for a
/// highlight. The records hold the document's words, and need the same protection.
package struct RecognizedPages {
  /// Changes with the layout of a record. A page with an older record is recognised again.
  private static let version: UInt8 = 1

  private let load: (_ page: Int) throws -> [UInt8]?
  private let store: (_ page: Int, _ record: [UInt8]) throws -> Void

  package init(
    load: @escaping (_ page: Int) throws -> [UInt8]? = { _ in nil },
    store: @escaping (_ page: Int, _ record: [UInt8]) throws -> Void = { _, _ in }
  ) {
    self.load = load
    self.store = store
  }

  func page(_ number: Int) throws -> PageWords? {
    guard let record = try load(number), record.first == Self.version else { return nil }
    var unpacker = Unpacker(Array(record.dropFirst()))
    do { return try PageWords(from: &unpacker) } catch { return nil }
  }

  /// A page that failed, or lacked its language, may do better another time.
  func keep(_ page: PageWords, as number: Int) throws {
    guard page.origin == .recognized, page.missingPackages.isEmpty else { return }
    var packer = Packer()
    packer.put(Self.version)
    page.pack(into: &packer)
    try store(number, packer.bytes)
  }
}
