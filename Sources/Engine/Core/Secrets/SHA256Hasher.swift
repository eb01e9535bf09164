import FolioValues
import Foundation

#if canImport(CryptoKit)
  import CryptoKit
#else
  import CCrypto
#endif

/// SHA-256 of bytes that arrive in pieces.
package final class SHA256Hasher {
  #if canImport(CryptoKit)
    private var state: SHA256 = SHA256()

    package init() throws {}

    package func update(_ bytes: some ContiguousBytes) throws {
      bytes.withUnsafeBytes { state.update(bufferPointer: $0) }
    }

    /// The digest in lower-case hexadecimal. Call it once.
    package func finish() throws -> String { Array(state.finalize()).hexadecimal }
  #else
    private let context: OpaquePointer?

    package init() throws {
      context = EVP_MD_CTX_new()
      try checkCrypto(context == nil ? 0 : EVP_DigestInit_ex(context, EVP_sha256(), nil))
    }

    deinit { EVP_MD_CTX_free(context) }

    package func update(_ bytes: some ContiguousBytes) throws {
      try checkCrypto(bytes.withUnsafeBytes { EVP_DigestUpdate(context, $0.baseAddress, $0.count) })
    }

    /// The digest in lower-case hexadecimal. Call it once.
    package func finish() throws -> String {
      var digest = [UInt8](repeating: 0, count: 32)
      try checkCrypto(EVP_DigestFinal_ex(context, &digest, nil))
      return digest.hexadecimal
    }
  #endif

  package static func digest(of bytes: some ContiguousBytes) throws -> String {
    let hasher = try SHA256Hasher()
    try hasher.update(bytes)
    return try hasher.finish()
  }
}

/// libcrypto returns 1 for success.
func checkCrypto(_ status: Int32) throws {
  guard status == 1 else {
    throw FolioError(
      .failed, "The system's cryptography library failed.", next: "Check the installation and its libraries.",
      remedy: .checkInstallation)
  }
}
