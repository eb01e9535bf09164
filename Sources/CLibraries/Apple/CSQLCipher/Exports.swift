@_exported import SQLCipher
