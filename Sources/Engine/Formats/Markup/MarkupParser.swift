import CXML
import FolioValues

/// libxml2's parsers, as events. No handler for declarations is given, so no entity is expanded or fetched.
final class MarkupParser {
  /// Every `open` has its `close`.
  enum Event {
    case open(Element)
    case close(String)
    case text(String)
  }

  private static let initialized: Void = xmlInitParser()

  private let handle: (Event) throws -> Void
  private var context: xmlParserCtxtPtr?
  private var failure: (any Error)?

  private init(_ handle: @escaping (Event) throws -> Void) {
    Self.initialized
    self.handle = handle
  }

  /// Parses the pieces that `feed` hands over. `name` says which part is at fault if it is not well formed.
  static func parseXML(
    _ name: String, feed: (_ piece: ([UInt8]) throws -> Void) throws -> Void, handle: (Event) throws -> Void
  ) throws {
    try withoutActuallyEscaping(handle) { handle in
      let parser = MarkupParser(handle)
      var handlers = xmlHandlers()
      let user = Unmanaged.passUnretained(parser).toOpaque()
      guard let context = xmlCreatePushParserCtxt(&handlers, user, nil, 0, nil) else { throw outOfMemory }
      defer {
        xmlFreeDoc(context.pointee.myDoc)
        xmlFreeParserCtxt(context)
      }
      parser.context = context
      xmlCtxtUseOptions(context, Int32(XML_PARSE_NONET.rawValue))
      func push(_ piece: [UInt8], isLast: Bool) throws {
        piece.withUnsafeBytes {
          _ = xmlParseChunk(context, $0.bindMemory(to: CChar.self).baseAddress, Int32($0.count), isLast ? 1 : 0)
        }
        if let failure = parser.failure { throw failure }
        guard context.pointee.wellFormed != 0, context.pointee.disableSAX == 0 else {
          throw FolioError.damaged("The file's part \(name.cleaned) is not well-formed XML.")
        }
      }
      try feed { try push($0, isLast: false) }
      try push([], isLast: true)
    }
  }

  /// Takes any text, as a browser does. Names come in lowercase.
  static func parseHTML(_ text: String, handle: (Event) throws -> Void) throws {
    try withoutActuallyEscaping(handle) { handle in
      let parser = MarkupParser(handle)
      // The mark tells the parser that this is UTF-8, whatever the page declares.
      try ([0xEF, 0xBB, 0xBF] + HTML5Syntax.lowered(text) + [0x0A]).withUnsafeBytes { bytes in
        let start = bytes.bindMemory(to: CChar.self).baseAddress
        guard let count = Int32(exactly: bytes.count), let context = htmlCreateMemoryParserCtxt(start, count) else {
          throw outOfMemory
        }
        defer { htmlFreeParserCtxt(context) }
        parser.context = context
        let options = [HTML_PARSE_RECOVER, HTML_PARSE_NONET, HTML_PARSE_IGNORE_ENC]
        htmlCtxtUseOptions(context, options.reduce(0) { $0 | Int32($1.rawValue) })
        context.pointee.sax.pointee = htmlHandlers()
        context.pointee.userData = Unmanaged.passUnretained(parser).toOpaque()
        htmlParseDocument(context)
      }
      if let failure = parser.failure { throw failure }
    }
  }

  /// True for the elements of HTML 4, and those that came later and mark up text.
  static func isHTMLElement(_ name: String) -> Bool {
    htmlTagLookup(name) != nil
      || [
        "details", "summary", "mark", "picture", "source", "video", "audio", "time", "wbr", "ruby", "rt", "rp", "svg",
      ]
      .contains(name)
  }

  private static let outOfMemory: FolioError = .tooLarge("There is not enough memory to parse the file.")

  private static func send(_ user: UnsafeMutableRawPointer?, _ event: Event) {
    guard let user, case let parser = Unmanaged<MarkupParser>.fromOpaque(user).takeUnretainedValue(),
      parser.failure == nil
    else { return }
    do { try parser.handle(event) } catch {
      parser.failure = error
      // xmlStopParser would free the input that the HTML parser is still reading.
      parser.context?.pointee.instate = XML_PARSER_EOF
      parser.context?.pointee.disableSAX = 1
    }
  }

  private static func string(_ text: UnsafePointer<xmlChar>?) -> String { text.map { String(cString: $0) } ?? "" }

  private static func localName(_ text: UnsafePointer<xmlChar>?) -> (name: String, hasPrefix: Bool) {
    guard let colon = xmlStrchr(text, 0x3A), colon[1] != 0 else { return (string(text), false) }
    return (string(colon + 1), true)
  }

  private static func textHandlers() -> xmlSAXHandler {
    var handlers = xmlSAXHandler()
    handlers.characters = { user, text, count in
      MarkupParser.send(
        user, .text(String(decoding: UnsafeBufferPointer(start: text, count: Int(count)), as: UTF8.self)))
    }
    handlers.ignorableWhitespace = handlers.characters
    handlers.cdataBlock = handlers.characters
    return handlers
  }

  private static func xmlHandlers() -> xmlSAXHandler {
    var handlers = textHandlers()
    handlers.initialized = XML_SAX2_MAGIC
    handlers.serror = { _, _ in }
    handlers.startElementNs = { user, name, _, _, _, _, count, _, fields in
      // Each attribute is five pointers: its name, prefix and namespace, and the two ends of its value.
      let attributes = (0..<Int(count)).compactMap { index -> Element.Attribute? in
        guard let field = fields?.advanced(by: index * 5), let start = field[3], let end = field[4] else { return nil }
        let bytes = UnsafeBufferPointer(start: start, count: end - start)
        let value = String(decoding: bytes, as: UTF8.self)
        return Element.Attribute(
          name: MarkupParser.string(field[0]), hasPrefix: field[1] != nil,
          value: bytes.contains(0x26) ? value.replacing("&#38;", with: "&") : value)
      }
      MarkupParser.send(user, .open(Element(name: MarkupParser.string(name), attributes: attributes)))
    }
    handlers.endElementNs = { user, name, _, _ in MarkupParser.send(user, .close(MarkupParser.string(name))) }
    return handlers
  }

  private static func htmlHandlers() -> xmlSAXHandler {
    var handlers = textHandlers()
    handlers.initialized = 1
    handlers.startElement = { user, name, fields in
      var element = Element(name: MarkupParser.localName(name).name)
      var field = fields
      while let pair = field, pair[0] != nil {
        let (name, hasPrefix) = MarkupParser.localName(pair[0])
        element.attributes.append(
          Element.Attribute(name: name, hasPrefix: hasPrefix, value: MarkupParser.string(pair[1])))
        field = pair + 2
      }
      MarkupParser.send(user, .open(element))
    }
    handlers.endElement = { user, name in MarkupParser.send(user, .close(MarkupParser.localName(name).name)) }
    return handlers
  }
}
