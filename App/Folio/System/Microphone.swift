import AVFAudio
import AppModel
import Speech

/// Recognises speech on the device, and refuses where the system would send it to Apple.
@MainActor
final class Microphone {
  /// The one whose recording has the audio session.
  private static weak var latest: Microphone?

  private let engine: AVAudioEngine = AVAudioEngine()
  private let recognizer: SFSpeechRecognizer
  private var recognition: SFSpeechRecognitionTask?

  private init(_ recognizer: SFSpeechRecognizer) { self.recognizer = recognizer }

  static func listen() async throws -> AsyncThrowingStream<String, any Error> {
    let status = await withCheckedContinuation { continuation in
      SFSpeechRecognizer.requestAuthorization { @Sendable in continuation.resume(returning: $0) }
    }
    guard status == .authorized, await AVAudioApplication.requestRecordPermission() else {
      throw FolioError(
        .unauthorized, String(localized: "Folio may not listen."),
        next: String(localized: "Allow it the microphone and speech recognition in the system’s settings."))
    }
    guard let recognizer = SFSpeechRecognizer(locale: .current), recognizer.supportsOnDeviceRecognition else {
      throw FolioError(
        .unsupported, String(localized: "This device cannot recognise your language by itself."),
        next: String(localized: "Turn on Dictation in the system’s settings, or type the question."))
    }
    let (microphone, (words, feed)) = (Microphone(recognizer), AsyncThrowingStream<String, any Error>.makeStream())
    feed.onTermination = { _ in Task { @MainActor in microphone.stop() } }
    do { try microphone.start(feed) } catch { feed.finish(throwing: error) }
    return words
  }

  private func start(_ feed: AsyncThrowingStream<String, any Error>.Continuation) throws {
    Self.latest = self
    #if os(iOS)
      try AVAudioSession.sharedInstance().setCategory(.record)
      try AVAudioSession.sharedInstance().setActive(true)
    #endif
    let format = engine.inputNode.outputFormat(forBus: 0)
    guard format.channelCount > 0 else {
      throw FolioError(
        .notFound, String(localized: "There is no microphone."), next: String(localized: "Type the question."))
    }
    // It is made to be fed from the audio thread.
    nonisolated(unsafe) let request = SFSpeechAudioBufferRecognitionRequest()
    (request.requiresOnDeviceRecognition, request.addsPunctuation) = (true, true)
    engine.inputNode.installTap(onBus: 0, bufferSize: 1024, format: format) { @Sendable buffer, _ in
      request.append(buffer)
    }
    recognition = recognizer.recognitionTask(with: request) { @Sendable result, error in
      if let result { feed.yield(result.bestTranscription.formattedString) }
      if result?.isFinal != false { feed.finish(throwing: error) }
    }
    try engine.start()
  }

  private func stop() {
    engine.stop()
    engine.inputNode.removeTap(onBus: 0)
    recognition?.cancel()
    #if os(iOS)
      if Self.latest === self {
        try? AVAudioSession.sharedInstance().setActive(false, options: .notifyOthersOnDeactivation)
      }
    #endif
  }
}
