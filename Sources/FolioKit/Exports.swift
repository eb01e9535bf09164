// A client imports FolioKit alone. Its values are a module of their own, since the engine makes them too.
@_exported import FolioValues
