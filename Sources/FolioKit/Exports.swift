// A client imports FolioKit alone, and sees what these modules make public.
@_exported import FolioAnswering
@_exported import FolioCore
@_exported import FolioFormats
@_exported import FolioHTTP
@_exported import FolioIndexing
@_exported import FolioInference
@_exported import FolioModels
@_exported import FolioRemote
@_exported import FolioRetrieval
@_exported import FolioSecrets
@_exported import FolioStore
@_exported import FolioText
