/// Something that a person can do about a failure. The engine knows no command and no screen: the terminal turns a
/// remedy into a command line, and the app into a place in Settings.
package enum Remedy: Sendable, Hashable {
  case checkInstallation, reinstall
  case listLibraries, rebuildLibrary, startSync
  /// By its id.
  case nameLibrary(String)
  case addDocument, listDocuments, resumeIndexing
  case listLinks, removeLink
  case movePosition, listSections, showPage, listHighlights, listHistory
  case listChats, listChanges, addNote
  case exportKeys, importKeys, givePassphrase, protectNewKey
  case listSettings, goOnline
  case resetSetting(String)
  case listModels, removeModel, moveModels, storeHubToken, changeContextSize, editProfile
  /// With nil, the recommended one.
  case installModel(String?)
  case addProvider, listProviders, useLocalModel, startOllama
  case storeProviderKey(String)
  case listProviderModels(String)
  case testProvider(String)
  case chooseProviderModel(String, Provider.Purpose)
}
