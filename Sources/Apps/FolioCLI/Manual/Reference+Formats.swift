import FolioKit
import Foundation

extension Reference {
  var markdown: String {
    let body = blocks.map { block -> String in
      switch block {
      case .heading(let title): return "## \(title)"
      case .subheading(let title): return "### \(title)"
      case .paragraph(let text): return text
      case .code(let lines): return (["```text"] + lines + ["```"]).joined(separator: "\n")
      case .terms(let title, let terms):
        let rows = terms.map { ["`\($0.term)`", $0.meaning].map { $0.replacing("|", with: "\\|") } }
        return ([[title, "Meaning"], ["---", "---"]] + rows).map { "| \($0[0]) | \($0[1]) |" }.joined(separator: "\n")
      }
    }
    let opening = ["# Commands", "`folio reference` writes this page. `man folio` and `--help` say the same."]
    return (opening + body).joined(separator: "\n\n") + "\n"
  }

  func manualPage(dated date: Date) -> String {
    var lines = [
      ".TH FOLIO 1 \(Date.ISO8601FormatStyle().year().month().day().format(date)) \"Folio \(Folio.version)\"",
      ".SH NAME", "folio \\- \(summary)",
    ]
    for block in blocks {
      let gap = lines.last?.hasPrefix(".S") == true ? [] : [".PP"]
      switch block {
      case .heading(let title): lines.append(".SH \(title.uppercased())")
      case .subheading(let title): lines.append(".SS \(Self.roff(title))")
      case .paragraph(let text): lines += gap + [Self.roff(text)]
      case .code(let code):
        let body = code.map { Self.roff("`\($0)`") }.joined(separator: "\n.br\n")
        lines += gap + [".RS 4", ".na", body, ".ad", ".RE"]
      case .terms(_, let terms): lines += terms.flatMap { [".TP", Self.roff("`\($0.term)`"), Self.roff($0.meaning)] }
      }
    }
    return lines.joined(separator: "\n") + "\n"
  }

  /// One line of text, in ASCII, with its code in bold.
  private static func roff(_ text: String) -> String {
    let escapes: [Unicode.Scalar: String] = ["\\": "\\e", "-": "\\-", "'": "\\(aq", "~": "\\(ti", "\n": " "]
    var (line, isCode) = (text.hasPrefix(".") ? "\\&" : "", false)
    for scalar in text.unicodeScalars {
      if scalar == "`" {
        isCode.toggle()
        line += isCode ? "\\fB" : "\\fR"
      } else {
        line += escapes[scalar] ?? (scalar.isASCII ? String(scalar) : String(format: "\\[u%04X]", scalar.value))
      }
    }
    return line
  }
}
