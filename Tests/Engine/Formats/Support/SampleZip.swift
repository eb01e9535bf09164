import CZlib

/// Writes zip archives, and the books and Word documents that are made of them.
struct SampleZip {
  var files: [String: String]
  var isDeflated: Bool = true
  var isZip64: Bool = false
  /// A size to claim for every entry in place of its own.
  var claimedSize: Int?

  static func epub(chapters: KeyValuePairs<String, String>, items: String = "", extra: [String: String] = [:])
    -> SampleZip
  {
    let manifest = chapters.enumerated().map {
      "<item id='c\($0)' href='\($1.key)' media-type='application/xhtml+xml'/>"
    }
    var files = [
      "mimetype": "application/epub+zip",
      "META-INF/container.xml": "<container><rootfiles><rootfile full-path='OPS/book.opf'/></rootfiles></container>",
      "OPS/book.opf": """
      <package><metadata><dc:title>Salt &amp; Stone</dc:title><dc:creator>The Harbour Press</dc:creator></metadata>
      <manifest>\(manifest.reversed().joined())\(items)</manifest>
      <spine>\(manifest.indices.map { "<itemref idref='c\($0)'/>" }.joined())</spine></package>
      """,
    ]
    for (href, body) in chapters {
      files["OPS/" + href.replacing("%20", with: " ").replacing("%C3%A9", with: "é")] =
        "<html><head><title/></head><body>\(body)</body></html>"
    }
    return SampleZip(files: files.merging(extra) { $1 })
  }

  static func docx(_ body: String, extra: [String: String] = [:]) -> SampleZip {
    SampleZip(files: extra.merging(["word/document.xml": "<w:document><w:body>\(body)</w:body></w:document>"]) { $1 })
  }

  var bytes: [UInt8] {
    var (archive, directory): ([UInt8], [UInt8]) = ([], [])
    for (name, text) in files.sorted(by: <) {
      let plain = Array(text.utf8)
      let packed = isDeflated ? Self.deflated(plain) : plain
      let real = [claimedSize ?? plain.count, packed.count, archive.count]
      let shown = isZip64 ? real.map { _ in 0xFFFF_FFFF } : real
      let extra = isZip64 ? Self.pack([1, 24], 2) + Self.pack(real, 8) : []
      let checksum = Int(crc32_z(0, plain, plain.count))
      let shared = Self.pack([20, 0x800, isDeflated ? 8 : 0, 0, 0], 2) + Self.pack([checksum, shown[1], shown[0]], 4)
      let lengths = Self.pack([name.utf8.count, extra.count], 2)
      let named = Array(name.utf8) + extra
      directory += [
        [0x50, 0x4B, 1, 2, 20, 0], shared, lengths, Self.pack([0, 0, 0], 2), Self.pack([0, shown[2]], 4), named,
      ].joined()
      archive += [[0x50, 0x4B, 3, 4], shared, lengths, named, packed].joined()
    }
    var (end, place) = ([UInt8](), [directory.count, archive.count])
    if isZip64 {
      end += [
        [0x50, 0x4B, 6, 6], Self.pack([44], 8), Self.pack([0, 0, 0], 4),
        Self.pack([files.count, files.count] + place, 8),
      ].joined()
      end += [[0x50, 0x4B, 6, 7, 0, 0, 0, 0], Self.pack([archive.count + directory.count], 8), Self.pack([1], 4)]
        .joined()
      place = [0xFFFF_FFFF, 0xFFFF_FFFF]
    }
    end += [[0x50, 0x4B, 5, 6], Self.pack([0, 0, files.count, files.count], 2), Self.pack(place, 4), [0, 0]].joined()
    return archive + directory + end
  }

  private static func pack(_ numbers: [Int], _ width: Int) -> [UInt8] {
    numbers.flatMap { number in (0..<width).map { UInt8(truncatingIfNeeded: number >> ($0 * 8)) } }
  }

  /// A zlib stream is the raw one between a header and a checksum.
  private static func deflated(_ plain: [UInt8]) -> [UInt8] {
    var length = compressBound(uLong(plain.count))
    var stream = [UInt8](repeating: 0, count: Int(length))
    compress(&stream, &length, plain, uLong(plain.count))
    return Array(stream[2..<Int(length) - 4])
  }
}

extension SampleZip {
  /// A part's list of relationships: for each id, the last word of its type and its target.
  static func links(_ links: KeyValuePairs<String, (type: String, target: String)>) -> String {
    let entries = links.map { "<Relationship Id='\($0)' Type='urn:types/\($1.type)' Target='\($1.target)'/>" }
    return "<Relationships>\(entries.joined())</Relationships>"
  }

  /// One sheet, called Sales. `after` follows its rows.
  static func xlsx(_ rows: String, after: String = "", extra: [String: String] = [:]) -> SampleZip {
    let files = [
      "xl/workbook.xml": "<workbook xmlns:r='r'><sheets><sheet name='Sales' r:id='a'/></sheets></workbook>",
      "xl/_rels/workbook.xml.rels": links(["a": ("worksheet", "worksheets/one.xml")]),
      "xl/worksheets/one.xml": "<worksheet><sheetData>\(rows)</sheetData>\(after)</worksheet>",
    ]
    return SampleZip(files: files.merging(extra) { $1 })
  }

  /// The slides' files are named in the reverse of their order.
  static func pptx(_ slides: [String], extra: [String: String] = [:]) -> SampleZip {
    let numbers = slides.indices.map { slides.count - $0 }
    let list = numbers.map { "<sldId id='\($0)' r:id='r\($0)'/>" }.joined()
    let links = numbers.map { "<Relationship Id='r\($0)' Type='urn:types/slide' Target='slides/\($0).xml'/>" }.joined()
    var files = [
      "ppt/presentation.xml": "<presentation xmlns:r='r'><sldIdLst>\(list)</sldIdLst></presentation>",
      "ppt/_rels/presentation.xml.rels": "<Relationships>\(links)</Relationships>",
    ]
    for (number, shapes) in zip(numbers, slides) {
      files["ppt/slides/\(number).xml"] = "<sld><spTree>\(shapes)</spTree></sld>"
    }
    return SampleZip(files: files.merging(extra) { $1 })
  }

  /// `kind` is `text` or `spreadsheet`.
  static func openDocument(_ kind: String, _ body: String, styles: String = "", extra: [String: String] = [:])
    -> SampleZip
  {
    let files = [
      "mimetype": "application/vnd.oasis.opendocument.\(kind)",
      "content.xml": """
      <document-content xmlns:text='t'><automatic-styles>\(styles)</automatic-styles>\
      <body><\(kind)>\(body)</\(kind)></body></document-content>
      """,
    ]
    return SampleZip(files: files.merging(extra) { $1 })
  }
}
