import Foundation
import Testing

@Suite struct TextEncodingTests {
  @Test(
    arguments: ["Ein Café für zwei.", "Длинный день кончился.", "今天天气很好，我们去公园散步。"],
    [
      String.Encoding.utf8, .utf16LittleEndian, .utf16BigEndian,
    ])
  func unicodeIsReadWithOrWithoutAMark(text: String, encoding: String.Encoding) throws {
    for mark in ["", "\u{FEFF}"] {
      #expect(try ReadDocument(Array(#require((mark + text + "\r\n").data(using: encoding)))).text == text)
    }
  }

  @Test(arguments: [
    ("93 43 61 66 E9 94 20 96 20 80 35 2C 20 67 72 F6 DF 65 72", "“Café” – €5, größer"),
    ("BD F1 CC EC CC EC C6 F8 BA DC BA C3 A3 AC CE D2 C3 C7 C8 A5 B9 AB D4 B0 A1 A3", "今天天气很好，我们去公园。"),
    ("8D A1 93 FA 82 CD 82 A2 82 A2 93 56 8B 43 82 C5 82 B7 81 42", "今日はいい天気です。"),
    ("C4 EB E8 ED ED FB E9 20 E4 E5 ED FC 20 EA EE ED F7 E8 EB F1 FF", "Длинный день кончился"),
  ])
  func legacyEncodingsAreToldApart(hex: String, text: String) throws {
    #expect(try ReadDocument(hex.split(separator: " ").compactMap { UInt8($0, radix: 16) }).text == text)
  }

  @Test func accentAfterMuchASCIIDecidesTheEncoding() throws {
    let bytes = Array(String(repeating: "Plain words.\n", count: 4000).utf8) + Array("caf".utf8) + [0xE9]
    #expect(try ReadDocument(bytes).text.hasSuffix("café"))
  }

  @Test(arguments: [String.Encoding.utf8, .utf16LittleEndian])
  func characterAcrossTwoPiecesIsWhole(encoding: String.Encoding) throws {
    let text = "\u{FEFF}ab" + String(repeating: "𝄞", count: 66_000)
    let read = try ReadDocument(Array(#require(text.data(using: encoding))))
    #expect(read.texts.joined().utf8.elementsEqual(text.utf8.dropFirst(3)))
  }
}
