/// Whether a transcript keeps its end in view as a reply grows. It stops when the person scrolls up.
/// It is not observable: it changes with every point scrolled, and nothing is drawn from it.
@MainActor
public final class ScrollFollowing {
  /// In points: about two lines.
  private static let nearEnd: Double = 44

  /// Whether to scroll when there is more text.
  public private(set) var isFollowing: Bool = true
  private var top: Double = 0

  /// Starts by following.
  public init() {}

  /// The transcript's edges have moved, measured down from the top of a view of this `height`. Growing text moves
  /// only the bottom one.
  public func observe(top: Double, bottom: Double, height: Double) {
    defer { self.top = top }
    if bottom - height <= 1 {
      isFollowing = true
    } else if top != self.top {
      isFollowing = top < self.top && (isFollowing || bottom - height <= Self.nearEnd)
    }
  }

  /// The person has sent a message, and wants to see its reply.
  public func resume() { isFollowing = true }
}
