import FolioKit
import Foundation
import TestSupport
import Testing

@testable import AppModel

@MainActor struct LinkJourneyTests {
  @Test func linksAreRefreshedWhenTheAppComesToTheFront() async throws {
    let phone = try await Phone()
    let note = try phone.scratch.write("The kettle is blue.", to: "kettle.txt")
    try await phone.library.library.link([note], options: AddOptions(isQuick: true))
    try phone.scratch.write("The kettle is blue.\u{C}Its lid is red.", to: "kettle.txt")
    await phone.app.becomeActive()
    #expect(try phone.library.shelf.documents.map(\.pages) == [2])
  }
}
