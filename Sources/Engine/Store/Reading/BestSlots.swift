/// Keeps the slots with the highest scores. Of equal ones, it keeps the lower.
package struct BestSlots {
  private let count: Int
  private var held: [(slot: Int, score: Double)] = []
  private var floor: Double = -.infinity

  package init(count: Int) { self.count = count }

  /// Best first.
  package var sorted: [(slot: Int, score: Double)] {
    Array(held.sorted { ($0.score, $1.slot) > ($1.score, $0.slot) }.prefix(count))
  }

  /// Slots come in rising order.
  package mutating func offer(_ slot: Int, score: Double) {
    if score > floor { keep(slot, score: score) }
  }

  private mutating func keep(_ slot: Int, score: Double) {
    held.append((slot, score))
    guard held.count / 2 > count else { return }
    held = sorted
    floor = held.last?.score ?? .infinity
  }
}
