import FolioCore
import FolioInference
import Testing

struct JSONValueTests {
  @Test func anyTextSurvivesWritingAndReading() {
    let value: JSONValue = ["a\"": ["q\"\\\n\t\u{0}\u{1F}日🙂", .number(1.5), JSONValue(-3), true, .null], "b": [:]]
    #expect(JSONValue(parsing: value.text) == value)
    #expect(JSONValue(parsing: "{\"a\": ") == nil)
  }

  @Test func schemaKeepsThePropertiesInOrder() {
    let schema = JSONSchema.object([
      .init("z", .choice(["x"])), .init("a", .integer, description: "Count", required: false),
    ])
    let expected = """
      {"type":"object","properties":{"z":{"type":"string","enum":["x"]},"a":{"type":"integer","description":"Count"}},\
      "required":["z"],"additionalProperties":false}
      """
    #expect(schema.json.text == expected)
  }
}
