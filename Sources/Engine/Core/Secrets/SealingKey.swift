import FolioValues
import Foundation

#if canImport(CryptoKit)
  import CommonCrypto
  import CryptoKit
#else
  import CCrypto
#endif

/// A 256-bit key for AES-GCM. A sealed message is nonce, cipher text and tag, on every platform.
package struct SealingKey: Sendable, Equatable, CustomStringConvertible {
  package static let byteCount: Int = 32
  /// OWASP's figure for PBKDF2-HMAC-SHA256, the one derivation that every platform's own library has.
  package static let passphraseRounds: Int = 600_000
  private static let nonceCount: Int = 12
  private static let tagCount: Int = 16

  package let bytes: [UInt8]

  /// Keeps the key out of messages and logs.
  package var description: String { "SealingKey" }

  /// A new random key.
  package init() { bytes = .random(count: Self.byteCount) }

  package init?(hexadecimal text: some StringProtocol) {
    guard let bytes = [UInt8](hexadecimal: text), bytes.count == Self.byteCount else { return nil }
    self.bytes = bytes
  }

  /// Derives a key. The passphrase is normalised, since keyboards differ in how they type an accent.
  package init(passphrase: String, salt: [UInt8], rounds: Int = passphraseRounds) throws {
    let text = passphrase.precomposedStringWithCanonicalMapping
    var derived = [UInt8](repeating: 0, count: Self.byteCount)
    #if canImport(CryptoKit)
      let status = CCKeyDerivationPBKDF(
        CCPBKDFAlgorithm(kCCPBKDF2), text, text.utf8.count, salt, salt.count,
        CCPseudoRandomAlgorithm(kCCPRFHmacAlgSHA256), UInt32(clamping: rounds), &derived, Self.byteCount)
      try checkCrypto(status == 0 ? 1 : 0)
    #else
      try checkCrypto(
        PKCS5_PBKDF2_HMAC(
          text, Int32(clamping: text.utf8.count), salt, Int32(clamping: salt.count), Int32(clamping: rounds),
          EVP_sha256(), Int32(Self.byteCount), &derived))
    #endif
    bytes = derived
  }

  /// `context` is not stored, but the message opens only with the same one.
  package func seal(_ message: [UInt8], context: String = "") throws -> [UInt8] {
    #if canImport(CryptoKit)
      let box = try AES.GCM.seal(message, using: SymmetricKey(data: bytes), authenticating: Array(context.utf8))
      return Array(box.nonce) + Array(box.ciphertext) + Array(box.tag)
    #else
      let nonce = [UInt8].random(count: Self.nonceCount)
      var tag = [UInt8](repeating: 0, count: Self.tagCount)
      let sealed = try crypt(message, nonce: nonce, tag: &tag, context: context, sealing: true)
      return nonce + sealed + tag
    #endif
  }

  /// Nil when the key or context is wrong, or the message was changed.
  package func open(_ sealed: [UInt8], context: String = "") -> [UInt8]? {
    guard sealed.count >= Self.nonceCount + Self.tagCount else { return nil }
    #if canImport(CryptoKit)
      let key = SymmetricKey(data: bytes)
      return try? Array(
        AES.GCM.open(AES.GCM.SealedBox(combined: sealed), using: key, authenticating: Array(context.utf8)))
    #else
      var tag = Array(sealed.suffix(Self.tagCount))
      let body = Array(sealed.dropFirst(Self.nonceCount).dropLast(Self.tagCount))
      return try? crypt(body, nonce: Array(sealed.prefix(Self.nonceCount)), tag: &tag, context: context, sealing: false)
    #endif
  }

  #if !canImport(CryptoKit)
    private func crypt(_ input: [UInt8], nonce: [UInt8], tag: inout [UInt8], context: String, sealing: Bool) throws
      -> [UInt8]
    {
      guard let length = Int32(exactly: input.count) else {
        throw FolioError(.tooLarge, "A message of 2 GB or more cannot be sealed.", next: "Seal it in parts.")
      }
      let cipher = EVP_CIPHER_CTX_new()
      defer { EVP_CIPHER_CTX_free(cipher) }
      var output = [UInt8](repeating: 0, count: input.count)
      var rest = [UInt8](repeating: 0, count: Self.tagCount)
      var written: Int32 = 0
      try checkCrypto(
        cipher == nil ? 0 : EVP_CipherInit_ex(cipher, EVP_aes_256_gcm(), nil, bytes, nonce, sealing ? 1 : 0))
      try checkCrypto(EVP_CipherUpdate(cipher, nil, &written, context, Int32(clamping: context.utf8.count)))
      if length > 0 { try checkCrypto(EVP_CipherUpdate(cipher, &output, &written, input, length)) }
      if !sealing { try checkCrypto(EVP_CIPHER_CTX_ctrl(cipher, EVP_CTRL_GCM_SET_TAG, Int32(Self.tagCount), &tag)) }
      try checkCrypto(EVP_CipherFinal_ex(cipher, &rest, &written))
      if sealing { try checkCrypto(EVP_CIPHER_CTX_ctrl(cipher, EVP_CTRL_GCM_GET_TAG, Int32(Self.tagCount), &tag)) }
      return output
    }
  #endif
}

extension SealingKey {
  /// The start of the key's SHA-256, which tells it from another and gives nothing away.
  package func check() throws -> String { String(try SHA256Hasher.digest(of: bytes).prefix(16)) }

  /// Its name in the key store, if it seals chats.
  package func chatKeyName() throws -> String { LayeredSecretStore.chatKeyPrefix + (try check()) }
}
