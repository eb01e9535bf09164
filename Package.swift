// swift-tools-version: 6.2

import Foundation
import PackageDescription

func cLibrary(_ name: String, pkgConfig: String? = nil) -> Target {
  .systemLibrary(name: name, path: "Sources/CLibraries/\(name)", pkgConfig: pkgConfig)
}

#if os(macOS)
  // On a Mac, for any of Apple's systems, the native libraries come as packages. Sources/CLibraries/Apple gives them
  // the module names that they have on Linux.
  let packages: [Package.Dependency] = [
    .package(url: "https://github.com/sqlcipher/SQLCipher.swift", exact: "4.15.0"),
    .package(url: "https://github.com/swiftlang/swift-cmark.git", from: "0.7.1"),
    // It carries libstemmer's C sources. Its last tag does not build.
    .package(
      url: "https://github.com/scaraux/Swift-Porter-Stemmer-2", revision: "5e90cdbc3700a1bf0b8083ba1117c8c4e48669a6"),
  ]
  // SQLCipher declares sqlite3_key only with this, and every module must see the same header.
  let cSettings: [CSetting]? = [.define("SQLITE_HAS_CODEC")]
  let swiftSettings: [SwiftSetting] = []
  let nativeLinking: [LinkerSetting] = [.linkedLibrary("c++")]
  let platformTargets: [Target] = [
    // The release that Scripts/lib/llama.sh builds on Linux.
    .binaryTarget(
      name: "llama", url: "https://github.com/ggml-org/llama.cpp/releases/download/b11312/llama-b11312-xcframework.zip",
      checksum: "beeffb82df39be0fc31a5d366bab437b32d457d2031f6ba96f151c211b09b9d3"),
    .target(name: "CLlama", dependencies: ["llama"], path: "Sources/CLibraries/Apple/CLlama"),
    .target(
      name: "CSQLCipher", dependencies: [.product(name: "SQLCipher", package: "SQLCipher.swift")],
      path: "Sources/CLibraries/Apple/CSQLCipher", cSettings: cSettings),
    .target(
      name: "CXML", path: "Sources/CLibraries/Apple/CXML",
      linkerSettings: [.linkedLibrary("xml2"), .linkedLibrary("iconv")]),
    .target(
      name: "CMarkdown",
      dependencies: ["cmark-gfm", "cmark-gfm-extensions"].map { .product(name: $0, package: "swift-cmark") },
      path: "Sources/CLibraries/Apple/CMarkdown"),
    .target(
      name: "CStemmer", dependencies: [.product(name: "PorterStemmer2", package: "Swift-Porter-Stemmer-2")],
      path: "Sources/CLibraries/Apple/CStemmer"),
    // Microsoft's own host fails its certificate check. This is a copy, which Microsoft's checksum holds to its bytes.
    .binaryTarget(
      name: "onnxruntime",
      url: Context.environment["FOLIO_ONNX_ARCHIVE"]
        ?? "https://github.com/fdddf/onnxruntime-spm/releases/download/1.24.2/pod-archive-onnxruntime-c-1.24.2.zip",
      checksum: "f7100a992d2a8135168c8afd831e6a58b465349101982aa58b3e11d36e600b54"),
    .target(
      name: "COnnxRuntime", dependencies: ["onnxruntime"],
      path: "Sources/CLibraries/Apple/COnnxRuntime", linkerSettings: [.linkedFramework("CoreML")]),
  ]
  let elsewhere: Set<String> = ["CCharsetDetector", "CCrypto", "CCurl", "CSecretService", "folio-pdf"]
#else
  // Scripts/setup puts ONNX Runtime and llama.cpp here. Scripts/lib/paths.sh names the same folder.
  let environment: [String: String] = Context.environment
  let cache: String =
    environment["FOLIO_CACHE"] ?? (environment["XDG_CACHE_HOME"] ?? "\(environment["HOME"] ?? "")/.cache") + "/folio"
  let native: String = "\(cache)/native-2"
  let prefixes: [String] = [environment["FOLIO_LLAMA_PREFIX"], native].compactMap { $0 }.filter { !$0.isEmpty }
  let headers: [String] = prefixes.map { "\($0)/include" } + ["/usr/include/cairo", "/usr/include/libsecret-1"]

  let swiftSettings: [SwiftSetting] = [
    .treatAllWarnings(as: .error),
    .unsafeFlags(headers.flatMap { ["-Xcc", "-I\($0)"] }),
  ]

  // Naming libstdc++ makes the loader take the newer one in the prefix, which ONNX Runtime needs.
  let nativeLinking: [LinkerSetting] = [
    .unsafeFlags(prefixes.flatMap { ["-L\($0)/lib", "-Xlinker", "-rpath", "-Xlinker", "\($0)/lib"] }),
    .linkedLibrary("stdc++"),
  ]

  let packages: [Package.Dependency] = []
  let cSettings: [CSetting]? = nil
  let platformTargets: [Target] = [
    cLibrary("CLlama"),
    cLibrary("CSQLCipher"),
    cLibrary("COnnxRuntime"),
    cLibrary("CCrypto"),
    cLibrary("CCurl"),
    cLibrary("CXML", pkgConfig: "libxml-2.0"),
    cLibrary("CMarkdown"),
    cLibrary("CStemmer"),
    .target(
      name: "CCharsetDetector", path: "Sources/CLibraries/CCharsetDetector", linkerSettings: [.linkedLibrary("icui18n")]
    ),
    // These two take only GLib's flags from pkg-config, and their module maps name the libraries. poppler's own flags
    // would link it, and so the GPL, into every client; libsecret's have -pthread, which SwiftPM warns of.
    cLibrary("CPoppler", pkgConfig: "gobject-2.0"),
    cLibrary("CSecretService", pkgConfig: "gobject-2.0"),
    cLibrary("CTesseract"),
    // As a flag and not as a setting, C++ stays out of the targets that depend on this one.
    .executableTarget(
      name: "folio-pdf", dependencies: ["CPoppler", "CTesseract", "PDFWire"], path: "Sources/PDFHelper/Program",
      swiftSettings: swiftSettings + [
        .unsafeFlags(["-cxx-interoperability-mode=default", "-Xcc", "-std=c++20", "-Xcc", "-I/usr/include/poppler"])
      ]),
  ]
  let elsewhere: Set<String> = []
#endif

func dependencies(_ names: [String]) -> [Target.Dependency] {
  names.filter { !elsewhere.contains($0) }.map { .target(name: $0) }
}

func module(
  _ name: String, in folder: String, on names: [String] = [], excluding: [String] = [], linking: [LinkerSetting]? = nil
) -> Target {
  .target(
    name: name, dependencies: dependencies(names), path: "Sources/\(folder)", exclude: excluding, cSettings: cSettings,
    swiftSettings: swiftSettings, linkerSettings: linking)
}

func program(_ name: String, at path: String, on names: [String]) -> Target {
  .executableTarget(
    name: name, dependencies: dependencies(names), path: path, cSettings: cSettings, swiftSettings: swiftSettings)
}

func tests(_ name: String, in folder: String, with names: [String] = []) -> Target {
  .testTarget(
    name: "\(name)Tests", dependencies: dependencies([name, "TestSupport"] + names), path: "Tests/\(folder)",
    cSettings: cSettings, swiftSettings: swiftSettings)
}

// Each module imports only those above it. The prefix keeps the names free for a client's own modules.
let engine: [Target] = [
  module("FolioValues", in: "FolioKit/Values"),
  module("FolioCore", in: "Engine/Core", on: ["FolioValues"], excluding: ["Secrets"]),
  module("FolioSecrets", in: "Engine/Core/Secrets", on: ["CCrypto", "CSecretService", "FolioCore"]),
  module("FolioText", in: "Engine/Text", on: ["CStemmer", "FolioCore"]),
  module(
    "FolioFormats", in: "Engine/Formats",
    on: ["CCharsetDetector", "CMarkdown", "CXML", "CZlib", "FolioText", "PDFWire"]),
  module("FolioStore", in: "Engine/Store", on: ["CSQLCipher", "FolioSecrets", "FolioText"]),
  module("FolioInference", in: "Engine/Inference", on: ["FolioCore"]),
  module("FolioHTTP", in: "Engine/Runtimes/HTTP", on: ["CCurl", "FolioCore"]),
  module("FolioONNX", in: "Engine/Runtimes/ONNX", on: ["COnnxRuntime", "FolioInference"], linking: nativeLinking),
  module("FolioLlama", in: "Engine/Runtimes/Llama", on: ["CLlama", "FolioInference"], linking: nativeLinking),
  module("FolioRemote", in: "Engine/Runtimes/Remote", on: ["FolioHTTP", "FolioInference"]),
  module("FolioApple", in: "Engine/Runtimes/Apple", on: ["FolioInference"]),
  module(
    "FolioModels", in: "Engine/Models", on: ["FolioApple", "FolioLlama", "FolioONNX", "FolioRemote", "FolioSecrets"]),
  module("FolioIndexing", in: "Engine/Indexing", on: ["FolioFormats", "FolioInference", "FolioStore"]),
  module("FolioRetrieval", in: "Engine/Retrieval", on: ["FolioInference", "FolioStore"]),
  module("FolioAnswering", in: "Engine/Answering", on: ["FolioRetrieval"]),
  module("FolioAssistant", in: "Engine/Assistant", on: ["FolioRetrieval"]),
]

let targets: [Target] = [
  cLibrary("CZlib"),
  cLibrary("CEditLine"),
  module("PDFWire", in: "PDFHelper/Wire"),

  // folio-pdf is not linked: a client's build puts that program beside its own.
  module("FolioKit", in: "FolioKit", on: engine.map(\.name) + ["folio-pdf"], excluding: ["Values"]),
  module("AppModel", in: "Apps/AppModel", on: ["FolioKit"]),
  module("FolioCLI", in: "Apps/FolioCLI", on: ["CEditLine", "FolioKit"]),
  program("folio", at: "Sources/Apps/folio", on: ["FolioCLI"]),
  program("folio-bench", at: "Benchmarks/Speed/folio-bench", on: ["FolioKit"]),

  .target(name: "TestSupport", path: "Tests/TestSupport", cSettings: cSettings, swiftSettings: swiftSettings),
  tests("FolioSecrets", in: "Engine/Core/Secrets"),
  tests("FolioText", in: "Engine/Text"),
  tests("FolioFormats", in: "Engine/Formats", with: ["folio-pdf"]),
  tests("FolioStore", in: "Engine/Store", with: ["FolioKit"]),
  tests("FolioInference", in: "Engine/Inference"),
  tests("FolioHTTP", in: "Engine/Runtimes/HTTP"),
  tests("FolioONNX", in: "Engine/Runtimes/ONNX", with: ["FolioKit"]),
  tests("FolioLlama", in: "Engine/Runtimes/Llama", with: ["FolioModels"]),
  tests("FolioRemote", in: "Engine/Runtimes/Remote", with: ["FolioModels"]),
  tests("FolioModels", in: "Engine/Models"),
  tests("FolioIndexing", in: "Engine/Indexing", with: ["folio-pdf"]),
  tests("FolioRetrieval", in: "Engine/Retrieval"),
  tests("FolioAnswering", in: "Engine/Answering"),
  tests("FolioAssistant", in: "Engine/Assistant", with: ["FolioKit"]),
  tests("FolioKit", in: "FolioKit"),
  tests("AppModel", in: "Apps/AppModel"),
  tests("FolioCLI", in: "Apps/FolioCLI", with: ["folio"]),
]

let package = Package(
  name: "Folio",
  platforms: [.iOS(.v17), .macOS(.v14)],
  products: ["FolioKit", "AppModel"].map { .library(name: $0, targets: [$0]) }
    + ["folio-pdf"].filter { !elsewhere.contains($0) }.map { .executable(name: $0, targets: [$0]) },
  dependencies: packages,
  targets: platformTargets + engine + targets
)
