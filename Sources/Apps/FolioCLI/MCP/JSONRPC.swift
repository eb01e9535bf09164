import FolioCore
import Foundation

/// A request's id, or a progress token. As a `JSONValue`, a 64-bit number would lose digits.
enum RPCID: Sendable, Hashable, Codable {
  case number(Int)
  case string(String)

  init(from decoder: any Decoder) throws {
    let container = try decoder.singleValueContainer()
    self = try (try? container.decode(String.self)).map(Self.string) ?? .number(container.decode(Int.self))
  }

  func encode(to encoder: any Encoder) throws {
    var container = encoder.singleValueContainer()
    switch self {
    case .number(let number): try container.encode(number)
    case .string(let string): try container.encode(string)
    }
  }
}

struct RPCError: Error {
  enum Code: Int {
    case parse = -32700
    case invalidRequest = -32600
    case unknownMethod = -32601
    case invalidParameters = -32602
    case unsupportedVersion = -32022
  }

  let code: Code
  let message: String
  var data: JSONValue?
  /// Set where a message is malformed and its id can still be read.
  var id: RPCID?

  init(_ code: Code, _ message: String, data: JSONValue? = nil, id: RPCID? = nil) {
    (self.code, self.message, self.data, self.id) = (code, message, data, id)
  }

  var json: JSONValue {
    (["code": JSONValue(code.rawValue), "message": .string(message)] as JSONValue).adding(["data": data])
  }
}

/// A JSON-RPC 2.0 request, or without an id a notification.
struct RPCMessage: Sendable {
  private struct Head: Decodable {
    let id: RPCID?
  }

  private struct Tokens: Decodable {
    struct Parameters: Decodable {
      let requestId: RPCID?
      let meta: Meta?

      enum CodingKeys: String, CodingKey {
        case requestId
        case meta = "_meta"
      }
    }

    struct Meta: Decodable {
      let progressToken: RPCID?
    }

    let params: Parameters?
  }

  private static let longestLine: Int = 1 << 20
  /// Decoding is recursive, and a thread's stack is small.
  private static let deepestNesting: Int = 64

  let id: RPCID?
  let method: String
  let parameters: JSONValue
  let progressToken: RPCID?
  /// The request that a cancellation names.
  let subject: RPCID?

  /// Nil for a response, which no one here has asked for.
  init?(_ line: String) throws(RPCError) {
    guard line.utf8.count <= Self.longestLine else { throw RPCError(.invalidRequest, "The message is over 1 MB.") }
    guard Self.depth(of: line) <= Self.deepestNesting, let json = JSONValue(parsing: line) else {
      throw RPCError(.parse, "The line is not JSON, or is nested too deeply.")
    }
    let (data, names) = (Data(line.utf8), Set(json.members.map(\.name)))
    if !names.contains("method"), names.contains("result") || names.contains("error") { return nil }
    let id = try? JSONDecoder().decode(Head.self, from: data).id
    guard json["jsonrpc"] == "2.0", let method = json["method"].string, id != nil || !names.contains("id") else {
      throw RPCError(
        .invalidRequest, "A message is one JSON-RPC 2.0 object, whose id is a string or an integer.", id: id)
    }
    let tokens = try? JSONDecoder().decode(Tokens.self, from: data)
    guard tokens != nil || id == nil else {
      throw RPCError(.invalidParameters, "params and _meta are objects, and a token is a string or an integer.", id: id)
    }
    (self.id, self.method, parameters) = (id, method, json["params"])
    (progressToken, subject) = (tokens?.params?.meta?.progressToken, tokens?.params?.requestId)
  }

  private static func depth(of json: String) -> Int {
    var (depth, deepest, isInString, isEscaped) = (0, 0, false, false)
    for byte in json.utf8 {
      if isInString {
        (isInString, isEscaped) = (isEscaped || byte != 0x22, !isEscaped && byte == 0x5C)
      } else {
        isInString = byte == 0x22
        depth += byte | 0x20 == 0x7B ? 1 : byte | 0x20 == 0x7D ? -1 : 0
        deepest = max(deepest, depth)
      }
    }
    return deepest
  }
}
