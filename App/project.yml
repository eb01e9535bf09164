# Scripts/app makes FolioApp.xcodeproj from this with XcodeGen.
name: FolioApp

options:
  minimumXcodeGenVersion: "2.42.0"
  deploymentTarget:
    iOS: "17.0"
    macOS: "14.0"

packages:
  Folio:
    path: ..

settings:
  base:
    FOLIO_BUNDLE_ID: ${FOLIO_BUNDLE_ID}
    DEVELOPMENT_TEAM: ${FOLIO_TEAM}
    MARKETING_VERSION: "0.1.0"
    CURRENT_PROJECT_VERSION: ${FOLIO_BUILD}
    SWIFT_VERSION: "6.0"
    ENABLE_HARDENED_RUNTIME[sdk=macosx*]: true
    SWIFT_EMIT_LOC_STRINGS: true
    # As in Package.swift, so that the app sees the same SQLCipher header.
    GCC_PREPROCESSOR_DEFINITIONS: $(inherited) SQLITE_HAS_CODEC=1

targets:
  FolioApp:
    type: application
    supportedDestinations: [iOS, macOS]
    productName: Folio
    sources:
      - path: Folio
        excludes: [Info.plist, "*.entitlements"]
      - path: Shared
      - path: ../Examples/kestrel-manual.pdf
        buildPhase: resources
      - path: Encoders
        type: folder
        buildPhase: resources
    dependencies:
      - package: Folio
        product: AppModel
      - target: FolioShare
    settings:
      base:
        PRODUCT_NAME: Folio
        # FolioKit has a type named Folio.
        PRODUCT_MODULE_NAME: FolioApp
        PRODUCT_BUNDLE_IDENTIFIER: $(FOLIO_BUNDLE_ID)
        INFOPLIST_FILE: Folio/Info.plist
        CODE_SIGN_ENTITLEMENTS: Folio/iOS.entitlements
        CODE_SIGN_ENTITLEMENTS[sdk=macosx*]: Folio/macOS.entitlements
        LD_RUNPATH_SEARCH_PATHS: $(inherited) @executable_path/Frameworks @executable_path/../Frameworks
        ASSETCATALOG_COMPILER_APPICON_NAME: AppIcon
        ASSETCATALOG_COMPILER_GLOBAL_ACCENT_COLOR_NAME: AccentColor
    scheme:
      testTargets: [FolioUITests]

  FolioShare:
    type: app-extension
    supportedDestinations: [iOS, macOS]
    sources:
      - path: Share
        excludes: [Info.plist, "*.entitlements"]
      - path: Shared
      - path: Folio/Resources/Localizable.xcstrings
    settings:
      base:
        PRODUCT_BUNDLE_IDENTIFIER: $(FOLIO_BUNDLE_ID).share
        INFOPLIST_FILE: Share/Info.plist
        CODE_SIGN_ENTITLEMENTS: Share/Share.entitlements
        CODE_SIGN_ENTITLEMENTS[sdk=macosx*]: Share/macOS.entitlements

  FolioUITests:
    type: bundle.ui-testing
    platform: iOS
    sources: [UITests]
    dependencies:
      - target: FolioApp
    settings:
      base:
        PRODUCT_BUNDLE_IDENTIFIER: $(FOLIO_BUNDLE_ID).uitests
        GENERATE_INFOPLIST_FILE: true
