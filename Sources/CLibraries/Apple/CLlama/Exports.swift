@_exported import llama
