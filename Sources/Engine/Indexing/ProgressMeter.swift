import FolioCore
import FolioValues

/// Estimates a whole run from its last stage, which takes nearly all the time.
final class ProgressMeter: Sendable {
  private struct State {
    var finished: Int = 0
    /// Work in the last stage, for documents whose amount is known: passages, or for a quick run one unit a file.
    var open: [String: (done: Double, total: Double)] = [:]
    var openTotal: Double = 0
    var closedTotal: Double = 0
    var measured: Int = 0
    var done: Double = 0
    /// When the last stage began. Work that an earlier run did says nothing about speed, and is left out.
    var start: ContinuousClock.Instant?
    var inherited: Double = 0
  }

  private let files: Int
  private let lastStage: IndexingProgress.Stage
  private let handler: IndexingProgress.Handler?
  private let state: Locked<State> = Locked(State())

  init(files: Int, lastStage: IndexingProgress.Stage, handler: IndexingProgress.Handler?) {
    self.files = files
    self.lastStage = lastStage
    self.handler = handler
  }

  func expect(_ units: Int, for id: String) { state.withLock { Self.expect(Double(units), for: id, in: &$0) } }

  /// A file needs no more work, for whatever reason.
  func finish(_ id: String?) {
    state.withLock { state in
      state.finished += 1
      guard let id, let work = state.open.removeValue(forKey: id) else { return }
      state.openTotal -= work.total
      state.closedTotal += work.done
    }
  }

  func report(_ stage: IndexingProgress.Stage, id: String, name: String, done: Int, of total: Int) {
    guard let handler else { return }
    let share = total > 0 ? min(Double(done) / Double(total), 1) : 1
    let progress = state.withLock { state in
      if stage == lastStage { Self.advance(id, to: share, in: &state) }
      let known = state.openTotal + state.closedTotal
      let unmeasured = Double(max(files - state.finished - state.open.count, 0))
      let all = known + unmeasured * known / Double(max(state.measured, 1))
      let (elapsed, fresh) = (state.start.map { .now - $0 } ?? .zero, state.done - state.inherited)
      let ratio = fresh > 0 ? min(max(all - state.done, 0) / fresh, 1e6) : 0
      return IndexingProgress(
        documentID: id, name: name, stage: stage, stageFraction: share, finishedFiles: state.finished,
        totalFiles: files, fraction: all > 0 ? min(state.done / all, 1) : 0,
        timeLeft: fresh > 0 && elapsed > .seconds(1) ? elapsed * ratio : nil)
    }
    handler(progress)
  }

  private static func expect(_ units: Double, for id: String, in state: inout State) {
    guard state.open[id] == nil else { return }
    state.open[id] = (0, units)
    state.openTotal += units
    state.measured += 1
  }

  private static func advance(_ id: String, to share: Double, in state: inout State) {
    expect(1, for: id, in: &state)
    guard let work = state.open[id] else { return }
    let step = share * work.total - work.done
    if state.start == nil { (state.start, state.inherited) = (.now, step) }
    state.done += step
    state.open[id] = (work.done + step, work.total)
  }
}
