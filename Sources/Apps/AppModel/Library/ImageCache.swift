import Foundation

/// Draws images one at a time, since each may take a whole PDF into memory, and keeps the latest.
@MainActor
final class ImageCache<Key: Hashable & Sendable> {
  private let capacity: Int
  /// The most recently used comes last.
  private var images: [(key: Key, data: Data)] = []
  private var last: Task<Data?, Never>?

  /// `capacity` is in bytes.
  init(capacity: Int = 24 << 20) { self.capacity = capacity }

  /// What is scrolled away, and so cancelled, before its turn is never drawn.
  func image(for key: Key, draw: @escaping @MainActor () async -> Data?) async -> Data? {
    if let kept = kept(key) { return kept }
    let task = Task { [previous = last] () -> Data? in
      _ = await previous?.value
      if let kept = self.kept(key) { return kept }
      guard !Task.isCancelled, let data = await draw() else { return nil }
      images.append((key, data))
      while images.reduce(0, { $0 + $1.data.count }) > capacity { images.removeFirst() }
      return data
    }
    last = task
    return await withTaskCancellationHandler {
      await task.value
    } onCancel: {
      task.cancel()
    }
  }

  private func kept(_ key: Key) -> Data? {
    guard let index = images.firstIndex(where: { $0.key == key }) else { return nil }
    images.append(images.remove(at: index))
    return images.last?.data
  }
}
