/// The equations of Word and PowerPoint (OMML).
enum OfficeMath {
  static func text(of element: Element) -> String {
    func part(_ name: String) -> String { element.child(name).map(text) ?? "" }
    func property(_ name: String) -> String? { element.child(element.name + "Pr")?.child(name)?["val"] }
    switch element.name {
    case "r":
      let format = element.children("rPr").reduce(RunFormat()) { $0.applying($1) }
      return format.isHidden || format.isStruck ? "" : element.descendants("t").map(\.text).joined()
    case "f":
      return property("type") == "noBar"
        ? Formula.matrix([[part("num")], [part("den")]]) : Formula.fraction(part("num"), part("den"))
    case "rad": return Formula.root(part("e"), degree: part("deg"))
    case "sSup", "sSub", "sSubSup": return Formula.scripted(part("e"), below: part("sub"), above: part("sup"))
    case "sPre": return Formula.scripted("", below: part("sub"), above: part("sup")) + " " + part("e")
    case "limLow": return Formula.scripted(part("e"), below: part("lim"))
    case "limUpp": return Formula.scripted(part("e"), above: part("lim"))
    case "nary":
      return Formula.scripted(property("chr") ?? "∫", below: part("sub"), above: part("sup")) + " " + part("e")
    case "d":
      let inner = element.children("e").map(text).joined(separator: property("sepChr") ?? "|")
      return (property("begChr") ?? "(") + inner + (property("endChr") ?? ")")
    case "func": return part("fName") + " " + Formula.group(part("e"))
    case "acc": return Formula.group(part("e")) + (property("chr") ?? "\u{302}")
    case "bar": return Formula.group(part("e")) + (property("pos") == "top" ? "\u{305}" : "\u{332}")
    case "m" where element.child("mr") != nil:
      return Formula.matrix(element.children("mr").map { $0.children("e").map(text) })
    case "eqArr": return Formula.matrix(element.children("e").map { [text(of: $0).replacing("&", with: "")] })
    case "oMathPara": return Formula.matrix(element.children("oMath").map { [text(of: $0)] })
    case "phant" where property("show") == "0" || property("show") == "off": return ""
    case "del", "moveFrom": return ""
    default:
      let parts = element.elements.filter { !$0.name.hasSuffix("Pr") }
      return Formula.row(parts.map { (text(of: $0), !["r", "d", "ins"].contains($0.name)) })
    }
  }
}
