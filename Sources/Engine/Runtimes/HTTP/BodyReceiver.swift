import FolioCore
import FolioValues
import Foundation

/// Takes a successful reply as it arrives, one call at a time. Throwing ends the request.
package protocol BodyReceiver: Sendable {
  func begin(_ head: HTTPHead) throws
  func receive(_ data: Data) throws
}

/// Keeps a whole reply in memory.
final class WholeBody: BodyReceiver {
  static let limit: Int = 256 << 20

  let reply: Locked<(head: HTTPHead, body: Data)> = Locked((HTTPHead(status: 0, headers: [:]), Data()))

  func begin(_ head: HTTPHead) { reply.withLock { $0 = (head, Data()) } }

  func receive(_ data: Data) throws {
    try reply.withLock { reply in
      guard reply.body.count + data.count <= Self.limit else { throw FolioError.endlessReply }
      reply.body.append(data)
    }
  }
}

/// Hands on each whole line. Bytes are decoded only then, so a character split between packets survives.
final class BodyLines: BodyReceiver {
  private static let longestLine: Int = 16 << 20

  private let pending: Locked<Data> = Locked(Data())
  private let deliver: @Sendable (String) -> Void
  let hasDelivered: Locked<Bool> = Locked(false)

  init(deliver: @escaping @Sendable (String) -> Void) { self.deliver = deliver }

  func begin(_ head: HTTPHead) { pending.withLock { $0 = Data() } }

  func receive(_ data: Data) throws {
    try pending.withLock { pending in
      for (index, piece) in data.split(separator: UInt8(ascii: "\n"), omittingEmptySubsequences: false).enumerated() {
        if index > 0 { flush(&pending) }
        pending.append(piece)
      }
      guard pending.count <= Self.longestLine else { throw FolioError.endlessReply }
    }
  }

  func finish() {
    pending.withLock { if !$0.isEmpty { flush(&$0) } }
  }

  private func flush(_ line: inout Data) {
    hasDelivered.withLock { $0 = true }
    deliver(String(decoding: line.last == UInt8(ascii: "\r") ? line.dropLast() : line, as: UTF8.self))
    line = Data()
  }
}

extension FolioError {
  fileprivate static let endlessReply: FolioError = FolioError(
    .tooLarge, "The server's reply is far too long.", next: "Check the server's address.")
}
