// The views import AppModel alone, and see the values that these make public.
@_exported import FolioAssistant
@_exported import FolioKit
@_exported import FolioModels
