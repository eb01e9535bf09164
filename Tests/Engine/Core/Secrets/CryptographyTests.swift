import FolioSecrets
import Testing

@Suite struct CryptographyTests {
  @Test func hashInPiecesEqualsThePublishedDigest() throws {
    let hasher = try SHA256Hasher()
    for piece in ["a", "", "bc"] { try hasher.update(Array(piece.utf8)) }
    #expect(try hasher.finish() == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad")
  }

  @Test(arguments: [0, 1, 1000]) func sealedMessageOpensOnlyUnchangedWithItsKeyAndContext(count: Int) throws {
    let (key, message) = (SealingKey(), [UInt8].random(count: count))
    var sealed = try key.seal(message, context: "one")
    #expect(key.open(sealed, context: "one") == message)
    #expect(key.open(sealed, context: "two") == nil)
    #expect(SealingKey().open(sealed, context: "one") == nil)
    #expect(key.open(Array(sealed.prefix(5)), context: "one") == nil)
    sealed[12] ^= 1
    #expect(key.open(sealed, context: "one") == nil)
  }

  /// Test case 14 of the GCM specification: a zero key, nonce and block.
  @Test func layoutIsNonceThenCipherTextThenTag() throws {
    let key = try #require(SealingKey(hexadecimal: String(repeating: "0", count: 64)))
    let rest = try #require([UInt8](hexadecimal: "cea7403d4d606b6e074ec5d3baf39d18d0d1c8a799996bf0265b98b5d48ab919"))
    #expect(key.open([UInt8](repeating: 0, count: 12) + rest) == [UInt8](repeating: 0, count: 16))
  }

  /// The expected key is from Python's `hashlib.pbkdf2_hmac`.
  @Test(arguments: ["caf\u{E9}", "cafe\u{301}"]) func passphraseGivesOneKeyHoweverItWasTyped(text: String) throws {
    let key = try SealingKey(passphrase: text, salt: Array("salt".utf8), rounds: 1000)
    #expect(key.bytes.hexadecimal == "5396cb973d99ae225f9113732d095024ed7f033f3b1b47bcd3b58b3f7ed5f73d")
  }

  @Test(arguments: ["0", "zz", "０１"]) func badHexadecimalIsRefused(text: String) {
    #expect([UInt8](hexadecimal: text) == nil)
  }
}
