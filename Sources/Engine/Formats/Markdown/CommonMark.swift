import CMarkdown
import Foundation

/// cmark-gfm, which turns Markdown into the HTML that it shows as.
enum CommonMark {
  #if canImport(Darwin)
    private typealias Node = UnsafeMutablePointer<cmark_node>
  #else
    private typealias Node = OpaquePointer
  #endif

  /// Stands for a page break, which Markdown takes for a space. Cleaning removes this code from any text.
  static let formFeed: Unicode.Scalar = "\u{FFFB}"

  private static let registered: Void = cmark_gfm_core_extensions_ensure_registered()
  private static let options: Int32 = CMARK_OPT_UNSAFE | CMARK_OPT_FOOTNOTES | CMARK_OPT_STRIKETHROUGH_DOUBLE_TILDE
  /// cmark-gfm changes its own tables of special characters as it parses.
  private static let lock: NSLock = NSLock()

  static func html(of markdown: String) -> String {
    lock.withLock {
      registered
      guard let parser = cmark_parser_new(options) else { return "" }
      defer { cmark_parser_free(parser) }
      for name in ["table", "strikethrough", "tasklist"] {
        if let found = cmark_find_syntax_extension(name) { cmark_parser_attach_syntax_extension(parser, found) }
      }
      cmark_parser_feed(parser, markdown, markdown.utf8.count)
      guard let document = cmark_parser_finish(parser) else { return "" }
      defer { cmark_node_free(document) }
      keepWhatWasMeantAsText(in: document)
      guard let html = cmark_render_html(document, options, cmark_parser_get_syntax_extensions(parser)) else {
        return ""
      }
      defer { free(html) }
      // The link back from a footnote is not part of its text.
      return String(cString: html).replacingOccurrences(of: "class=\"footnote-backref\"", with: "hidden")
    }
  }

  /// By the rules, `2*3*4` shows as 234 and `<name>` as nothing.
  private static func keepWhatWasMeantAsText(in document: Node) {
    var nodes: [Node] = []
    let iterator = cmark_iter_new(document)
    while case let event = cmark_iter_next(iterator), event != CMARK_EVENT_DONE {
      guard event == CMARK_EVENT_ENTER, let node = cmark_iter_get_node(iterator) else { continue }
      if [CMARK_NODE_EMPH, CMARK_NODE_HTML_INLINE].contains(cmark_node_get_type(node)) { nodes.append(node) }
    }
    cmark_iter_free(iterator)
    for node in nodes {
      if cmark_node_get_type(node) == CMARK_NODE_EMPH {
        guard let before = literal(cmark_node_previous(node)).last, before.isLetter || before.isNumber,
          let first = literal(cmark_node_first_child(node)).first, first.isNumber || (before.isNumber && first.isLetter)
        else { continue }
        cmark_node_insert_before(node, text("*"))
        cmark_node_insert_after(node, text("*"))
      } else if case let tag = literal(node), !isMarkup(tag) {
        cmark_node_insert_before(node, text(tag))
        cmark_node_free(node)
      }
    }
  }

  private static func isMarkup(_ tag: String) -> Bool {
    let name = tag.drop { $0 == "<" || $0 == "/" }.prefix { !$0.isWhitespace && $0 != "/" && $0 != ">" }.lowercased()
    // Named in a sentence, these would hide all that follows.
    let swallows = ["title", "script", "style", "select", "textarea", "iframe", "object", "table"].contains(name)
    return name.hasPrefix("!") || MathML.isElement(name) || (MarkupParser.isHTMLElement(name) && !swallows)
  }

  private static func literal(_ node: Node?) -> String {
    node.flatMap(cmark_node_get_literal).map { String(cString: $0) } ?? ""
  }

  private static func text(_ literal: String) -> Node? {
    let node = cmark_node_new(CMARK_NODE_TEXT)
    cmark_node_set_literal(node, literal)
    return node
  }
}
