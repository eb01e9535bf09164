import Testing

@Suite struct SyncCommandTests {
  @Test func secondDeviceJoinsWithTheCodeAndStopsOnlyWithConsent() async throws {
    let (first, second) = (try Shell(), try Shell())
    let book = try first.scratch.write("The first page is here.\u{C}The second page is here.", to: "book.txt").path
    for shell in [first, second] { await shell.run("add", "--quick", book) }
    await first.run("position", "book", "1")
    #expect(await first.run("sync", "--json").errorCode == "not-found")
    await first.run("sync", "start", first.scratch.url.path)
    let code = await first.run("sync", "code").output

    #expect(await second.run("sync", "join", first.scratch.url.path, input: ["1234"]).status == 2)
    #expect(await second.run("sync", "join", first.scratch.url.path, input: [code]).status == 0)
    #expect(try await second.run("position", "book", "--json").json()["position"] as? Int == 1)
    #expect(await second.run("sync", "stop", "--json").errorCode == "consent-needed")
    #expect(try await second.run("sync", "stop", "--yes", "--json").json()["on"] as? Bool == false)
  }
}
