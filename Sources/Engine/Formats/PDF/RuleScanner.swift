#if canImport(PDFKit)
  import PDFKit
  import PDFWire

  /// Hands a page's own drawing operators to `PathRules`. It does not enter the forms that the page draws.
  final class RuleScanner {
    private var paths: PathRules

    static func rules(of page: PDFPage, height: CGFloat) -> [Box] {
      guard let reference = page.pageRef, let table = CGPDFOperatorTableCreate() else { return [] }
      defer { CGPDFOperatorTableRelease(table) }
      // A callback is not told its operator, and can capture nothing.
      func on(_ names: [String], _ callback: CGPDFOperatorCallback) {
        for name in names { CGPDFOperatorTableSetCallback(table, name, callback) }
      }
      on(["q"]) { RuleScanner.take(["q"], from: $0, $1) }
      on(["Q"]) { RuleScanner.take(["Q"], from: $0, $1) }
      on(["cm"]) { RuleScanner.take(["cm"], from: $0, $1) }
      on(["m"]) { RuleScanner.take(["m"], from: $0, $1) }
      on(["l"]) { RuleScanner.take(["l"], from: $0, $1) }
      on(["c", "v", "y"]) { RuleScanner.take(["c"], from: $0, $1) }
      on(["h"]) { RuleScanner.take(["h"], from: $0, $1) }
      on(["re"]) { RuleScanner.take(["re"], from: $0, $1) }
      on(["S", "B", "B*"]) { RuleScanner.take(["S"], from: $0, $1) }
      on(["s", "b", "b*"]) { RuleScanner.take(["h", "S"], from: $0, $1) }
      on(["f", "F", "f*"]) { RuleScanner.take(["f"], from: $0, $1) }
      on(["n"]) { RuleScanner.take(["n"], from: $0, $1) }

      let shown = page.transform(for: .cropBox).concatenating(
        CGAffineTransform(a: 1, b: 0, c: 0, d: -1, tx: 0, ty: height))
      let finder = RuleScanner(
        PathRules.Matrix([shown.a, shown.b, shown.c, shown.d, shown.tx, shown.ty].map { Float($0) }))
      let content = CGPDFContentStreamCreateWithPage(reference)
      defer { CGPDFContentStreamRelease(content) }
      let scanner = CGPDFScannerCreate(content, table, Unmanaged.passUnretained(finder).toOpaque())
      defer { CGPDFScannerRelease(scanner) }
      _ = CGPDFScannerScan(scanner)
      return finder.paths.rules
    }

    private init(_ matrix: PathRules.Matrix) { paths = PathRules(matrix: matrix) }

    private static func take(_ names: [String], from scanner: CGPDFScannerRef, _ finder: UnsafeMutableRawPointer?) {
      guard let finder else { return }
      var numbers: [Float] = []
      var number: CGPDFReal = 0
      while numbers.count < 6, CGPDFScannerPopNumber(scanner, &number) { numbers.insert(Float(number), at: 0) }
      for name in names { Unmanaged<RuleScanner>.fromOpaque(finder).takeUnretainedValue().paths.apply(name, numbers) }
    }
  }
#endif
