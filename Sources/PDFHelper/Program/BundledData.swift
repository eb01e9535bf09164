import Glibc

/// A folder of `../share`, where a release archive has poppler's character maps and Tesseract's languages.
func bundledFolder(_ name: String) -> String? {
  guard let program = realpath("/proc/self/exe", nil) else { return nil }
  defer { free(program) }
  let path = String(String(cString: program).reversed().drop { $0 != "/" }.reversed()) + "../share/" + name
  return access(path, R_OK) == 0 ? path : nil
}
