import XCTest

/// Drives the real views. Swift Testing cannot run interface tests.
final class FirstRunTests: XCTestCase {
  @MainActor
  func testExampleManualIsAnsweredWithItsPage() {
    let app = XCUIApplication()
    app.launch()
    if app.buttons["skip-download"].waitForExistence(timeout: 30) { app.buttons["skip-download"].tap() }
    let field = app.descendants(matching: .any)["composer"].firstMatch
    XCTAssertTrue(field.waitForExistence(timeout: 60))
    field.tap()
    field.typeText("How often should the gear hub oil be changed?")
    // Send is disabled until the manual has been read.
    XCTAssertTrue(app.buttons["send"].wait(for: \.isEnabled, toEqual: true, timeout: 120))
    app.buttons["send"].tap()
    let citation = app.buttons["citation"].firstMatch
    XCTAssertTrue(citation.waitForExistence(timeout: 120))
    citation.tap()
    XCTAssertTrue(app.buttons["close-reader"].waitForExistence(timeout: 30))
  }
}
