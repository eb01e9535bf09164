import FolioKit
import Foundation
import TestSupport
import Testing

@testable import FolioAssistant

struct DatePhraseTests {
  private let clock: WallClock = WallClock(timeZone: Desk.zone) { Desk.now }

  @Test(arguments: [
    ("tomorrow at 5", "2026-03-26T17:00:00+01:00"), ("in 20 minutes", "2026-03-25T10:20:00+01:00"),
    ("on Friday at nine", "2026-03-27T09:00:00+01:00"), ("next Friday", "2026-04-03"), ("Wednesday", "2026-04-01"),
    ("Wednesday at 9", "2026-04-01T09:00:00+02:00"), ("at 9", "2026-03-25T21:00:00+01:00"),
    ("9am", "2026-03-26T09:00:00+01:00"), ("at 05:30", "2026-03-26T05:30:00+01:00"),
    ("tonight at 8", "2026-03-25T20:00:00+01:00"), ("at midnight", "2026-03-26T00:00:00+01:00"),
    ("12 a.m.", "2026-03-26T00:00:00+01:00"), ("tomorrow morning", "2026-03-26T09:00:00+01:00"),
    ("tomorrow at six thirty in the morning", "2026-03-26T06:30:00+01:00"),
    ("quarter to one", "2026-03-25T12:45:00+01:00"), ("at half past 4", "2026-03-25T16:30:00+01:00"),
    ("in two and a half hours", "2026-03-25T12:30:00+01:00"), ("in 1 hour 5 mins", "2026-03-25T11:05:00+01:00"),
    ("two weeks from now", "2026-04-08"), ("3 March", "2027-03-03"), ("Feb 29th", "2028-02-29"),
    ("Friday, April 10, 2026 at 4:15 PM", "2026-04-10T16:15:00+02:00"), ("on the 3rd", "2026-04-03"),
    ("by the end of the month", "2026-03-31"), ("on 25/12", "2026-12-25"), ("this weekend", "2026-03-28"),
    ("2027-01-05 09:00", "2027-01-05T09:00:00+01:00"), ("2026-07-01T12:00:00-04:30", "2026-07-01T18:30:00+02:00"),
  ])
  func wordsResolveInThePersonsTimeZone(words: String, stamp: String) throws {
    #expect(try clock.stamp(clock.due(from: words)) == stamp)
  }

  @Test(arguments: [
    ("2026-03-28T20:00", "tomorrow at 5", "2026-03-29T17:00:00+02:00"),
    ("2026-03-29T01:50", "in 20 minutes", "2026-03-29T03:10:00+02:00"),
    ("2026-03-28T20:00", "in 24 hours", "2026-03-29T21:00:00+02:00"),
    ("2026-03-28T20:00", "tomorrow at 2:30am", "2026-03-29T03:30:00+02:00"),
    ("2026-10-24T20:00", "tomorrow at 2:30am", "2026-10-25T02:30:00+02:00"),
    ("2026-10-25T02:50+02:00", "in 20 minutes", "2026-10-25T02:10:00+01:00"),
    ("2026-10-24T23:30", "next Friday at nine", "2026-10-30T09:00:00+01:00"),
  ])
  func wordsResolveAcrossAClockChange(now: String, words: String, stamp: String) throws {
    let moment = try clock.due(from: now).date
    #expect(try clock.stamp(WallClock(timeZone: Desk.zone) { moment }.due(from: words)) == stamp)
  }

  @Test(arguments: ["31 February", "on 3/4", "at 25:00", "soon", "tomorrow at teatime", "2026-13-01", ""])
  func whatIsUnclearIsNotGuessed(words: String) async {
    #expect(await failureCode { try clock.due(from: words) } == .usage)
  }

  @Test(arguments: [
    ("Remind me tomorrow to book a table for Friday", "tomorrow", "Remind me to book a table for Friday"),
    ("Tomorrow, remind me to call at 5", "Tomorrow at 5", "remind me to call"),
    (
      "Remind me to go to the shop at 5 High Street on Monday", "on Monday",
      "Remind me to go to the shop at 5 High Street"
    ),
  ])
  func theDateIsToldFromTheThingToDo(request: String, words: String, rest: String) throws {
    let phrase = try #require(try DatePhrase.find(in: request, clock: clock))
    #expect(phrase.text == words)
    #expect(phrase.rest == rest)
  }

  @Test(arguments: [
    "Set the tyres at 4 bar", "Buy sun cream", "I may go", "Paint the 2nd bedroom", "Buy 2 night lights",
  ])
  func otherNumbersAndWordsAreNoDate(request: String) throws {
    #expect(try DatePhrase.find(in: request, clock: clock) == nil)
  }

  @Test func whateverIsFoundReadsBackAsTheSameTime() throws {
    let words = """
      in at on the next every half past to quarter a an and of 0 5 12 31 9999 99999999999999999999 ½ ٣ 1.5 5:30 5pm 25/12 \
      years minutes days May Friday tomorrow night morning from now 2026-02-30 9999-12-31 first thing , -
      """.split(separator: " ")
    var random = SeededGenerator(seed: 6)
    var found = 0
    for _ in 0..<1_500 {
      let text = (0..<Int.random(in: 1...6, using: &random)).compactMap { _ in words.randomElement(using: &random) }
      guard let due = try? DatePhrase.find(in: text.joined(separator: " "), clock: clock)?.due else { continue }
      #expect(Due(stamp: clock.stamp(due), calendar: clock.calendar) == Due(due.date, hasTime: due.hasTime), "\(text)")
      #expect(due.recurrence.flatMap { Recurrence($0.description) } == due.recurrence, "\(text)")
      found += 1
    }
    #expect(found > 200)
  }
}
