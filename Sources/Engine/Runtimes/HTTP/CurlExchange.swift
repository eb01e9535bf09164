#if os(Linux)
  import FolioValues
  import CCurl
  import FolioCore
  import Foundation
  import FoundationNetworking

  /// One request and its reply on libcurl. Linux's URLSession keeps a core busy for as long as a connection is open,
  /// and a local server needs that core to write its reply.
  final class CurlExchange {
    private static let started: CURLcode = curl_global_init(Int(CURL_GLOBAL_ALL))
    /// A release archive's libcurl knows only Debian's place for the authorities, and may run on another system.
    private static let authorities: String? = [
      ProcessInfo.processInfo.environment["SSL_CERT_FILE"] ?? "", "/etc/ssl/certs/ca-certificates.crt",
      "/etc/pki/ca-trust/extracted/pem/tls-ca-bundle.pem", "/etc/ssl/ca-bundle.pem", "/etc/ssl/cert.pem",
    ].first(where: FileManager.default.isReadableFile)

    private let request: HTTPRequest
    private let receiver: any BodyReceiver
    private let body: InputStream?
    private var headLines: [String] = []
    private var head: HTTPHead?
    private var refusalBody: Data = Data()
    private var failure: (any Error)?
    private var lastActivity: ContinuousClock.Instant = .now

    init(_ request: HTTPRequest, receiver: any BodyReceiver) {
      self.request = request
      self.receiver = receiver
      body = request.bodyFile.flatMap(InputStream.init(url:)) ?? request.body.map(InputStream.init(data:))
    }

    /// Blocks. Gives a successful reply to the receiver, and throws `HTTPRefusal` for any other.
    func run(signal: StopSignal) throws {
      let result = try transfer(signal: signal)
      if let failure { throw failure }
      if let head, !head.isSuccess {
        throw HTTPRefusal(head: head, body: request.redacting(String(decoding: refusalBody, as: UTF8.self)))
      }
      guard result != CURLE_OK || head == nil else { return }
      let hadConnected = [CURLE_OK, CURLE_GOT_NOTHING, CURLE_SEND_ERROR, CURLE_RECV_ERROR].contains(result)
      let error = URLError(
        result == CURLE_OPERATION_TIMEDOUT ? .timedOut : .cannotConnectToHost,
        userInfo: [NSLocalizedDescriptionKey: String(cString: curl_easy_strerror(result))])
      throw FolioError.network(error, url: request.url, afterHead: head != nil || hadConnected)
    }

    private func transfer(signal: StopSignal) throws -> CURLcode {
      let bodySize =
        try request.bodyFile.map { Int(try FileHandle(forReadingFrom: $0).seekToEnd()) } ?? request.body?.count
      // An empty Expect header stops libcurl from waiting for leave to send the body.
      let fields =
        request.headers.merging(request.credentials) { $1 }.map { "\($0): \($1)" } + ["User-Agent: Folio", "Expect:"]
      guard Self.started == CURLE_OK, let multi = curl_multi_init(), let easy = curl_easy_init() else {
        return CURLE_FAILED_INIT
      }
      let headers = fields.reduce(nil) { curl_slist_append($0, $1) }
      body?.open()
      defer {
        curl_multi_remove_handle(multi, easy)
        curl_easy_cleanup(easy)
        curl_multi_cleanup(multi)
        curl_slist_free_all(headers)
        body?.close()
      }
      folio_curl_prepare(
        easy, request.url.absoluteString, headers, request.method == "HEAD" ? 1 : 0, bodySize ?? -1,
        Unmanaged.passUnretained(self).toOpaque(),
        { bytes, _, count, owner in CurlExchange.call(owner, bytes, count) { $0.fill($1) } },
        { bytes, _, count, owner in CurlExchange.call(owner, bytes, count) { try $0.takeHeader($1) } },
        { bytes, _, count, owner in CurlExchange.call(owner, bytes, count) { try $0.takeBody($1) } })
      if let authorities = Self.authorities { folio_curl_trust(easy, authorities) }
      // What is meant for this device must not leave it by way of a proxy.
      if request.url.isLoopback { folio_curl_bypass_proxy(easy) }
      curl_multi_add_handle(multi, easy)
      var running: Int32 = 1
      while true {
        try signal.check()
        guard curl_multi_perform(multi, &running) == CURLM_OK else { return CURLE_FAILED_INIT }
        if running == 0 { return curl_multi_info_read(multi, &running)?.pointee.data.result ?? CURLE_FAILED_INIT }
        if .now - lastActivity > .seconds(request.timeout) { return CURLE_OPERATION_TIMEDOUT }
        curl_multi_poll(multi, nil, 0, 100, nil)
      }
    }

    /// Runs a callback. A count that differs from the one given makes libcurl stop.
    private static func call(
      _ owner: UnsafeMutableRawPointer?, _ bytes: UnsafeMutablePointer<CChar>?, _ count: Int,
      _ work: (CurlExchange, UnsafeMutableRawBufferPointer) throws -> Int
    ) -> Int {
      guard let exchange = owner.map({ Unmanaged<CurlExchange>.fromOpaque($0).takeUnretainedValue() }) else { return 0 }
      defer { exchange.lastActivity = .now }
      do {
        return try work(exchange, UnsafeMutableRawBufferPointer(start: bytes, count: count))
      } catch {
        exchange.failure = error
        return 0
      }
    }

    private func fill(_ buffer: UnsafeMutableRawBufferPointer) -> Int {
      guard let start = buffer.baseAddress?.assumingMemoryBound(to: UInt8.self),
        let count = body?.read(start, maxLength: buffer.count), count >= 0
      else { return Int(CURL_READFUNC_ABORT) }
      return count
    }

    private func takeHeader(_ bytes: UnsafeMutableRawBufferPointer) throws -> Int {
      let line = String(decoding: bytes, as: UTF8.self).trimmingCharacters(in: .whitespacesAndNewlines)
      guard line.isEmpty else {
        headLines.append(line)
        return bytes.count
      }
      defer { headLines = [] }
      // A status under 200 is only news of progress, and the real head follows it.
      guard head == nil, let status = headLines.first?.split(separator: " ").dropFirst().first.flatMap({ Int($0) }),
        status >= 200
      else { return bytes.count }
      let fields = headLines.dropFirst().map { line in
        (
          line.prefix { $0 != ":" }.lowercased(),
          line.drop { $0 != ":" }.dropFirst().trimmingCharacters(in: .whitespaces)
        )
      }
      let whole = HTTPHead(status: status, headers: Dictionary(fields) { "\($0), \($1)" })
      head = whole
      if whole.isSuccess { try receiver.begin(whole) }
      return bytes.count
    }

    private func takeBody(_ bytes: UnsafeMutableRawBufferPointer) throws -> Int {
      guard head?.isSuccess == true else {
        refusalBody.append(contentsOf: bytes)
        return refusalBody.count > Exchange.longestRefusal ? 0 : bytes.count
      }
      try receiver.receive(Data(bytes))
      return bytes.count
    }
  }
#endif
