/// Breaks lines between words as text arrives, so that a streamed answer wraps like a finished one.
struct LineWrapper {
  private let width: Int
  private let indent: Int
  private let hanging: Int
  /// Nil at the start of a line, before its indent is written.
  private var column: Int?
  private var gap: Int = 0
  private var word: Text = ""
  private var wordColumns: Int = 0

  /// `hanging` indents the lines that wrapping makes, and is `indent` unless given.
  init(width: Int, indent: Int = 0, hanging: Int? = nil) {
    self.width = width
    self.indent = indent
    self.hanging = hanging ?? indent
  }

  /// What can be printed so far. The last word is held back until its end is known.
  mutating func append(_ text: Text) -> Text {
    var output = Text("")
    for run in text.runs {
      for character in run.string {
        if character == "\n" {
          output += finish() + "\n"
          (column, gap) = (nil, 0)
        } else if character == " " || character == "\t" {
          output += finish()
          gap += 1
        } else {
          word.append(character, of: run)
          wordColumns += character.columns
          // Scripts without spaces may break anywhere.
          if character.columns == 2 { output += finish() }
        }
      }
    }
    return output
  }

  /// The word held back.
  mutating func finish() -> Text {
    guard !word.isEmpty else { return "" }
    defer { (word, wordColumns, gap) = ("", 0, 0) }
    if let column, column > hanging, column + gap + wordColumns > width {
      self.column = hanging + wordColumns
      return "\n" + .spaces(hanging) + word
    }
    let lead = gap + (column == nil ? indent : 0)
    column = (column ?? 0) + lead + wordColumns
    return .spaces(lead) + word
  }
}

extension Text {
  func wrapped(to width: Int, indent: Int = 0, hanging: Int? = nil) -> Text {
    var wrapper = LineWrapper(width: width, indent: indent, hanging: hanging)
    return wrapper.append(self) + wrapper.finish()
  }
}
