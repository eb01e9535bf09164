name: Apple

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  engine:
    name: Engine and command on macOS
    runs-on: macos-26
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
        with:
          path: ~/.cache/folio/test-models
          key: test-models-${{ hashFiles('Sources/Engine/Models/Catalogue.swift', 'Sources/FolioKit/Asking/AskingSettings.swift') }}
      - run: Scripts/test
      - run: ./folio ask --quote --yes --file Examples/kestrel-manual.pdf 'How often should the gear hub oil be changed?' | grep 5,000

  app:
    name: App on macOS and the iOS simulator
    runs-on: macos-26
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - run: brew install xcodegen
      - run: Scripts/app project
      - name: Build for macOS
        run: xcodebuild build -project App/FolioApp.xcodeproj -scheme FolioApp -destination platform=macOS CODE_SIGN_IDENTITY=-
      - name: Test on the iOS simulator
        run: |
          phone=$(xcrun simctl list devices available --json | jq -r '[.devices[][] | select(.name | startswith("iPhone"))] | last | .udid')
          xcodebuild test -project App/FolioApp.xcodeproj -scheme FolioApp -destination "id=$phone" CODE_SIGN_IDENTITY=-
      - run: Scripts/app ipa
      - uses: actions/upload-artifact@v4
        with:
          name: Folio.ipa
          path: .build/app/Folio.ipa
          include-hidden-files: true
