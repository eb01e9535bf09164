// PDFs are parsed and scans recognised here, so that a bad file costs one document and poppler stays out of the engine.
// Standard input is a socket to Folio; PDFWire has the protocol.

import CPoppler
import Glibc
import PDFWire

func confine(memory: Int) {
  for (resource, value) in [(RLIMIT_AS, memory), (RLIMIT_CORE, 0)] {
    var limit = rlimit(rlim_cur: rlim_t(clamping: value), rlim_max: rlim_t(clamping: value))
    setrlimit(__rlimit_resource_t(resource.rawValue), &limit)
  }
}

func serve(_ channel: Channel) throws {
  var frame = try channel.receive()
  let command: OpenCommand = try frame.payload.value()
  confine(memory: command.memoryLimit)
  let file = RemoteFile(size: command.fileSize, channel: channel)
  let document: any Document
  var recognizer: Recognizer?
  do {
    document = try command.isPicture ? PictureFile(file) : PDFDocument(file, password: command.password)
  } catch {
    return try channel.send(error == .locked ? .locked : .damaged, [])
  }
  try channel.send(.opened, document.summary())

  while true {
    frame = try channel.receive()
    switch frame.kind {
    case .readPages:
      let pages: PagesCommand = try frame.payload.value()
      for number in stride(from: pages.first, through: pages.last, by: max(pages.step, 1)) {
        try channel.send(.page, document.words(onPage: number) ?? .unreadable)
      }
    case .recognize:
      let scan: RecognizeCommand = try frame.payload.value()
      recognizer = recognizer ?? Recognizer(languageFolder: scan.languageFolder)
      try channel.send(.page, recognizer?.words(onPage: scan.page, of: document) ?? .unreadable)
    case .render:
      let render: RenderCommand = try frame.payload.value()
      let image = document.sheet(render.page).flatMap { png(of: $0, render) }
      try channel.send(image == nil ? .damaged : .bytes, image ?? [])
    default:
      throw WireError.malformed
    }
  }
}

guard isatty(STDIN_FILENO) == 0 else {
  print("folio-pdf reads PDF files and scans for folio, which starts it when needed.")
  exit(2)
}
folio_die_with_parent()
// Files and locks that Folio had open must not live on in here.
closefrom(3)
// Without its character maps, poppler loses much Chinese, Japanese and Korean text.
if let folder = bundledFolder("poppler") { folio_set_poppler_data(folder) }
do {
  try serve(Channel(descriptor: STDIN_FILENO))
} catch WireError.closed {
  exit(0)
} catch {
  exit(1)
}
