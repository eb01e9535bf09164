import FolioKit

extension FolioError {
  /// The next step, with the way to take it in a terminal.
  var advice: String {
    // A failed document's error is stored without its remedy, so these go by the code.
    let flags: [Code: String] = [.encrypted: "--password", .unknownEncoding: "--encoding"]
    guard let command = remedy?.command ?? flags[code] else { return nextStep }
    return "\(nextStep.hasSuffix(".") ? nextStep.dropLast() : nextStep[...]): \(command)."
  }

  /// The cause and the advice.
  var message: String { "\(cause) \(advice)" }
}

extension Remedy {
  fileprivate var command: String {
    switch self {
    case .checkInstallation: "`folio doctor`"
    case .reinstall: "`Scripts/setup` does so in a checkout"
    case .listLibraries: "`folio library list`"
    case .rebuildLibrary: "`folio doctor --rebuild`"
    case .startSync: "`folio sync start FOLDER`"
    case .addDocument: "`folio add FILE`"
    case .listDocuments: "`folio list`"
    case .resumeIndexing: "`folio resume`"
    case .listLinks: "`folio link list`"
    case .removeLink: "`folio link remove PATH`"
    case .movePosition: "`folio position`, or --unread"
    case .listSections: "`folio outline`"
    case .showPage: "`folio show`"
    case .listHighlights: "`folio highlight list`"
    case .listHistory: "`folio history`"
    case .listChats: "`folio chats`"
    case .listChanges: "`folio note changes`"
    case .addNote: "`folio note add`"
    case .exportKeys: "`folio key export FILE`"
    case .importKeys: "`folio key import FILE`"
    case .givePassphrase: "set FOLIO_PASSPHRASE, or run this in a terminal"
    case .protectNewKey:
      "set FOLIO_PASSPHRASE or run this in a terminal; --yes or FOLIO_KEY_STORE=file agrees to the file"
    case .listSettings: "`folio config list`"
    case .goOnline: "`folio config set offline false`"
    case .listModels: "`folio model list`"
    case .removeModel: "`folio model remove`"
    case .moveModels: "set FOLIO_MODELS"
    case .storeHubToken: "`folio model token`"
    case .changeContextSize: "`folio profile edit --context-size`"
    case .editProfile: "`folio profile edit`, or `folio profile reset`"
    case .addProvider: "`folio provider add`"
    case .listProviders: "`folio provider list`"
    case .useLocalModel: "`folio provider use local`"
    case .startOllama: "`ollama serve`"
    case .nameLibrary(let id): "`folio library rename \(id) NAME`, then `folio library use NAME`"
    case .resetSetting(let name): "`folio config reset \(name)`"
    case .installModel(let source): "`folio model install\(source.map { " " + $0 } ?? "")`"
    case .storeProviderKey(let provider): "`folio provider key \(provider)`"
    case .listProviderModels(let provider): "`folio provider models \(provider)`"
    case .testProvider(let provider): "`folio provider test \(provider)`"
    case .chooseProviderModel(let provider, let purpose):
      "`folio provider use \(provider)\(purpose == .embeddings ? " --embeddings" : "") --model NAME`"
    }
  }
}
