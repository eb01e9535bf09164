/// The equations of HTML, EPUB and OpenDocument.
enum MathML {
  private static let laidOut: Set<String> = [
    "mfrac", "msqrt", "mroot", "msup", "msub", "msubsup", "mover", "munder", "munderover", "mmultiscripts", "mtable",
  ]
  private static let wrappers: Set<String> = ["mrow", "mstyle", "mpadded", "semantics"]

  static func isElement(_ name: String) -> Bool {
    laidOut.contains(name) || wrappers.contains(name)
      || ["math", "mi", "mn", "mo", "mtext", "mtr", "mtd"].contains(name)
  }

  static func text(of element: Element) -> String {
    let children = element.elements
    func part(_ index: Int) -> String { index < children.count ? text(of: children[index]) : "" }
    switch element.name {
    case "mi", "mn", "mo", "ms", "ci", "cn": return element.text.cleaned
    case "mtext": return element.text
    case "mspace": return " "
    case "annotation", "annotation-xml", "mphantom", "none": return ""
    case "semantics", "maction": return part(0)
    case "mfrac":
      let hasBar = element["linethickness"]?.contains { "123456789".contains($0) } ?? true
      let isNamedWidth = ["thin", "medium", "thick"].contains(element["linethickness"])
      return hasBar || isNamedWidth ? Formula.fraction(part(0), part(1)) : Formula.matrix([[part(0)], [part(1)]])
    case "msqrt": return Formula.root(row(children), degree: "")
    case "mroot": return Formula.root(part(0), degree: part(1))
    case "msup", "mover": return Formula.scripted(part(0), above: part(1))
    case "msub", "munder": return Formula.scripted(part(0), below: part(1))
    case "msubsup", "munderover": return Formula.scripted(part(0), below: part(1), above: part(2))
    case "mmultiscripts":
      let split = children.firstIndex(where: { $0.name == "mprescripts" }) ?? children.count
      func scripts(_ range: Range<Int>) -> String {
        stride(from: range.lowerBound, to: range.upperBound, by: 2)
          .map { Formula.scripted("", below: part($0), above: $0 + 1 < range.upperBound ? part($0 + 1) : "") }.joined()
      }
      let before = scripts(min(split + 1, children.count)..<children.count)
      return (before.isEmpty ? "" : before + " ") + part(0) + scripts(min(1, split)..<split)
    case "mfenced":
      let separator = (element["separators"] ?? ",").prefix(1)
      return (element["open"] ?? "(") + children.map(text).joined(separator: separator) + (element["close"] ?? ")")
    case "mtable": return Formula.matrix(children.map { $0.elements.map(text) })
    case "menclose" where element["notation"]?.contains("strike") == true: return ""
    case "apply": return part(0) + "(" + children.dropFirst().map(text).joined(separator: ", ") + ")"
    default:
      // The operators of content markup are empty elements, such as <plus/>.
      guard children.isEmpty else { return row(children) }
      return element.text.cleaned.nonEmpty
        ?? (element.name.hasPrefix("m") && element.name != "minus" ? "" : element.name)
    }
  }

  private static func row(_ children: [Element]) -> String {
    var wasNumber = false
    return Formula.row(
      children.map { child in
        defer { wasNumber = child.name == "mn" }
        return (text(of: child), isLaidOut(child) || (wasNumber && child.name == "mn"))
      })
  }

  private static func isLaidOut(_ element: Element) -> Bool {
    laidOut.contains(element.name) || (wrappers.contains(element.name) && element.children.contains(where: isLaidOut))
  }
}
