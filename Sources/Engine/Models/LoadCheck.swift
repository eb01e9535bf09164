import FolioValues

extension ModelInstaller {
  /// Warns of a model that is large for the device, and refuses one that cannot fit or whose files have changed.
  package func checkLoadable(_ model: InstalledModel, contextSize: Int) throws {
    guard isUsable(model) else {
      throw FolioError(
        .corrupt, "The files of \(model.name) are missing or have changed.",
        next: "Install it again.", remedy: .installModel(model.source.description))
    }
    let (device, needed) = (device(), model.memoryNeeded(contextSize: contextSize))
    guard needed <= device.memory else {
      throw FolioError(
        .tooLarge,
        "\(model.name) needs about \(needed.asFileSize) of memory, and this device has \(device.memory.asFileSize).",
        next: "Choose a smaller model, or a smaller context.", remedy: .changeContextSize)
    }
    if let warning = device.warning(for: model.name, needing: needed) { handlers.notice(warning) }
  }
}
