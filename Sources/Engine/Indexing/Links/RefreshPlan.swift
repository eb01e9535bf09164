import FolioStore

/// Decides which document each changed file belongs to. It touches neither the disk nor the library.
struct RefreshPlan {
  /// Documents, and the files that they follow from now on.
  private(set) var moves: [(document: DocumentOrigin, file: LinkedFile)] = []
  /// `copy` has the new content already: the changed file was added by hand.
  private(set) var editions: [(document: DocumentOrigin, file: LinkedFile, copy: DocumentOrigin?)] = []
  private(set) var additions: [LinkedFile] = []
  /// Files whose content is as the library has it.
  private(set) var settled: [LinkedFile] = []
  private(set) var removals: [DocumentOrigin] = []

  /// `changed` have new stamps, and their hashes. `before` has each path as the last refresh found it. `isGone` says
  /// whether a linked document's file was deleted or moved, and `resembles` whether a file has much of its content.
  init(
    documents: [DocumentOrigin], changed: [LinkedFile], unchanged: [LinkedFile], before: [String: LinkedFile],
    isGone: (DocumentOrigin) -> Bool, resembles: (DocumentOrigin, LinkedFile) throws -> Bool
  ) rethrows {
    let atPath = Dictionary(grouping: documents, by: \.path)
    var holders = Dictionary(grouping: changed + unchanged, by: \.hash)
    var waiting = Dictionary(changed.map { ($0.path, $0) }) { first, _ in first }
    let hashes = Dictionary(changed.map { ($0.path, $0.hash ?? "") }) { first, _ in first }
    var (moved, gone): (Set<Int>, [DocumentOrigin]) = ([], [])

    // The same content elsewhere. If the old path has a file too, that is a rename only if the inode went along.
    for document in documents where document.link != nil && !document.isKept {
      let isVacated = isGone(document)
      guard isVacated || hashes[document.path].map({ $0 != document.hash }) == true else { continue }
      let free = holders[document.hash, default: []].filter { file in
        !atPath[file.path, default: []].contains { $0.hash == document.hash && !$0.isKept }
      }
      let inode = before[document.path]?.stamp.inode
      guard let file = free.first(where: { $0.stamp.inode == inode }) ?? (isVacated ? free.first : nil) else {
        if isVacated { gone.append(document) }
        continue
      }
      holders[document.hash]?.removeAll { $0.path == file.path }
      moves.append((document, file))
      moved.insert(document.key)
      if waiting.removeValue(forKey: file.path) != nil { settle(file, as: document) }
    }
    // A file was renamed over theirs.
    let taken = Set(moves.map(\.file.path))
    removals = documents.filter { $0.link != nil && !$0.isKept && !moved.contains($0.key) && taken.contains($0.path) }

    let byInode = Dictionary(grouping: gone) { before[$0.path]?.stamp.inode }
    let byName = Dictionary(grouping: gone) { SourcePath($0.path).name }
    for file in changed where waiting[file.path] != nil {
      let own = atPath[file.path, default: []].filter { !moved.contains($0.key) }
      let same = own.last { $0.hash == file.hash && !$0.isKept }
      let followed = own.last { $0.link != nil && !$0.isKept }
      if let same, followed == nil || followed?.hash == file.hash {
        if followed == nil { moves.append((same, file)) }
        settle(file, as: same)
      } else if let document = followed ?? own.last(where: { !$0.isKept }) ?? own.last {
        if let same { moves.append((same, file)) }
        editions.append((document, file, same))
      } else if let document = try
        (byInode[file.stamp.inode, default: []] + byName[SourcePath(file.path).name, default: []])
        .first(where: { try !moved.contains($0.key) && resembles($0, file) })
      {
        // Renamed and edited. The inode alone would not show it: a new file often gets that of one just deleted.
        moves.append((document, file))
        moved.insert(document.key)
        editions.append((document, file, nil))
      } else {
        additions.append(file)
      }
    }
    removals += gone.filter { !moved.contains($0.key) }
    // A copy of an old edition is from now on a document of its own.
    let replaced = Set(editions.map(\.document.hash))
    additions += unchanged.filter { file in
      file.hash.map(replaced.contains) == true && atPath[file.path] == nil && !taken.contains(file.path)
    }
  }

  /// A document that was left unfinished goes through the queue again.
  private mutating func settle(_ file: LinkedFile, as document: DocumentOrigin) {
    if document.isAskable { settled.append(file) } else { additions.append(file) }
  }
}
