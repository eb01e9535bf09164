/// Runs pieces of work one after another, so that an older one never finishes last and undoes a newer one.
@MainActor
final class SerialQueue {
  private var last: Task<Void, Never>?

  func take(_ work: @escaping @MainActor () async -> Void) async {
    let task = Task { [previous = last] in
      await previous?.value
      await work()
    }
    last = task
    await task.value
  }
}
