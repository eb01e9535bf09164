@_exported import libstemmer
