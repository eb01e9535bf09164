#if canImport(CryptoKit)
  import CryptoKit
#else
  import CCrypto
#endif

/// The SHA-1 by which git, and so a model hub, names a small file. It catches damage, not forgery.
package func gitObjectName(of content: [UInt8]) throws -> String {
  let object = Array("blob \(content.count)\0".utf8) + content
  #if canImport(CryptoKit)
    return Array(Insecure.SHA1.hash(data: object)).hexadecimal
  #else
    var digest = [UInt8](repeating: 0, count: 20)
    try checkCrypto(EVP_Digest(object, object.count, &digest, nil, EVP_sha1(), nil))
    return digest.hexadecimal
  #endif
}
