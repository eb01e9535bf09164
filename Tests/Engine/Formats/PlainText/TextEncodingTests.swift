import FolioValues
import Foundation
import Testing

@Suite struct TextEncodingTests {
  /// Made with iconv, the other way from the reader.
  private func encoded(_ text: String, as name: String) throws -> [UInt8] {
    let converter = try #require(iconv_open(name, "UTF-8"))
    defer { iconv_close(converter) }
    var (input, output) = (text.utf8.map(CChar.init(bitPattern:)), [CChar](repeating: 0, count: text.utf8.count * 4))
    var (unread, room) = (input.count, output.count)
    input.withUnsafeMutableBufferPointer { input in
      output.withUnsafeMutableBufferPointer { output in
        var (from, into) = (input.baseAddress, output.baseAddress)
        iconv(converter, &from, &unread, &into, &room)
      }
    }
    try #require(unread == 0)
    return output.dropLast(room).map(UInt8.init(bitPattern:))
  }

  @Test(
    arguments: ["Ein Café für zwei.", "Длинный день кончился.", "今天天气很好。"],
    ["UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE"])
  func markNamesTheEncoding(text: String, encoding: String) throws {
    #expect(try ReadDocument(encoded("\u{FEFF}" + text + "\r\n", as: encoding)).text == text)
  }

  @Test(arguments: [
    ("Ein Café für zwei, bitte.", "UTF-16LE"),
    ("As instruções estão na caixa, com as informações de segurança.", "WINDOWS-1252"),
    ("The fee is £40, and it’s due in May.", "WINDOWS-1252"),
    ("图书馆在工作日的早上九点开门，每个人可以借五本书，时间是两个星期。", "GB18030"),
    ("図書館は平日の朝九時に開き、本は二週間まで借りることができます。", "CP932"),
    ("이 가게는 주말에 문을 닫고 평일에는 아침 여덟 시부터 저녁까지 손님을 받습니다.", "EUC-KR"),
    ("Библиотека открыта по будням, и в ней можно не только читать, но и работать на компьютере.", "WINDOWS-1251"),
  ])
  func encodingThatIsClearIsFound(text: String, encoding: String) throws {
    #expect(try ReadDocument(encoded(text, as: encoding)).text == text)
  }

  @Test(arguments: [
    ("Zażółć gęślą jaźń.", "cp1250"), ("Kütüphane açık değil.", "windows-1254"), ("Η πόλη", "ISO-8859-7"),
  ])
  func encodingInDoubtMustBeNamed(text: String, encoding: String) throws {
    let bytes = try encoded(text, as: encoding)
    #expect(refusal(of: bytes) == .unknownEncoding)
    #expect(try ReadDocument(bytes, encoding: encoding).text == text)
  }

  @Test(arguments: ["klingon", "", "utf-8//IGNORE"]) func nameThatIsNoEncodingIsRefused(name: String) {
    #expect { try ReadDocument(Array("a".utf8), encoding: name) } throws: { FolioError($0).code == .usage }
  }

  @Test func bytesThatMeanNothingAreReported() throws {
    let read = try ReadDocument(Array("caf".utf8) + [0xE9, 0x20, 0x61], encoding: "utf-8")
    #expect(read.text == "caf\u{FFFD} a")
    #expect(read.omissions == ["1 character"])
  }

  @Test func accentAfterMuchASCIIDecidesTheEncoding() throws {
    let text = String(repeating: "Plain words.\n", count: 25_000) + "They went to the café and had some of the cake."
    #expect(try ReadDocument(encoded(text, as: "WINDOWS-1252")).text.hasSuffix("café and had some of the cake."))
  }

  @Test(arguments: [String.Encoding.utf8, .utf16LittleEndian])
  func characterAcrossTwoPiecesIsWhole(encoding: String.Encoding) throws {
    let text = "\u{FEFF}ab" + String(repeating: "𝄞", count: 66_000)
    let read = try ReadDocument(Array(#require(text.data(using: encoding))))
    #expect(read.texts.joined().utf8.elementsEqual(text.utf8.dropFirst(3)))
  }
}
