@_exported import libxml2
