import FolioKit
import Foundation

/// What is being asked.
public enum QuestionScope: Sendable, Hashable, Codable {
  case library
  case documents(Set<Document.ID>)
  case tag(DocumentTag)

  var scope: Scope {
    switch self {
    case .library: Scope()
    case .documents(let ids): Scope(documents: ids.sorted())
    case .tag(let tag): Scope(tags: [tag.name: tag.value])
    }
  }

  func includes(_ document: Document) -> Bool {
    switch self {
    case .library: true
    case .documents(let ids): ids.contains(document.id)
    case .tag(let tag): tag.isOn(document)
    }
  }
}

extension Shelf {
  /// The documents that can be asked.
  public var askable: [Document] { documents.filter(\.isAskable) }

  /// The documents that a question goes to.
  public var asked: [Document] { askable.filter(subject.includes) }

  /// The document that is being asked, when there is just one.
  public var soleDocument: Document? { asked.count == 1 ? asked.first : nil }

  /// Those being asked that have a reading position.
  public var partlyRead: [Document] { asked.filter { $0.position != nil } }

  /// Names the subject; nil for the whole library.
  public var subjectName: String? {
    switch subject {
    case .library: nil
    case .documents: soleDocument?.title ?? localized("\(asked.count.formatted()) documents")
    case .tag(let tag): tag.id
    }
  }

  /// Opens the sheet that chooses what is asked.
  public func pickSubject() { services.navigation.sheet = .subject }

  /// Opens the reading position of what is being asked, or where that is several, the list of them.
  public func pickPosition() {
    guard let document = soleDocument ?? (partlyRead.count == 1 ? partlyRead.first : nil) else { return pickSubject() }
    pickPosition(in: document)
  }

  /// Whether the person has picked this document.
  public func isChosen(_ document: Document) -> Bool {
    if case .documents(let ids) = subject { ids.contains(document.id) } else { false }
  }

  /// Adds a document to the selection or takes it out. An empty selection is the whole library.
  public func toggle(_ document: Document) {
    let ids = Set(documents.filter(isChosen).map(\.id)).symmetricDifference([document.id])
    subject = ids.isEmpty ? .library : .documents(ids)
  }
}
