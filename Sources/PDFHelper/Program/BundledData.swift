import Glibc

/// Points poppler to the character maps in `../share/poppler`, where a release archive has them.
/// Without them, much Chinese, Japanese and Korean text is lost.
func useBundledData() {
  guard let program = realpath("/proc/self/exe", nil) else { return }
  defer { free(program) }
  let path = String(String(cString: program).reversed().drop { $0 != "/" }.reversed()) + "../share/poppler"
  // Only poppler's C++ side can be told: GlobalParamsIniter::setCustomDataDir(const std::string &).
  let name = "_ZN18GlobalParamsIniter16setCustomDataDirERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE"
  guard access(path, R_OK) == 0, let address = dlsym(nil, name) else { return }
  let setFolder = unsafeBitCast(address, to: (@convention(c) (UnsafePointer<Int>) -> Bool).self)
  // The name fixes the string's layout: its bytes, length and capacity. poppler copies it.
  _ = path.withCString { setFolder([Int(bitPattern: $0), path.utf8.count, path.utf8.count, 0]) }
}
