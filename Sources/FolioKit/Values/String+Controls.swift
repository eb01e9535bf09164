extension String {
  /// Without control characters other than line breaks and tabs. A terminal that shows a file would act on them.
  package var withoutControls: String {
    String(
      UnicodeScalarView(unicodeScalars.filter { $0.properties.generalCategory != .control || $0 == "\n" || $0 == "\t" })
    )
  }
}
