import FolioStore
import FolioText
import FolioValues
import Testing

@testable import FolioRetrieval

struct QueryTests {
  @Test func stopWordsGoUnlessNothingElseIsLeft() {
    #expect(Query("How is the oil changed?").keywords.map(\.word) == ["oil", "changed"])
    #expect(Query("to be or").keywords.count == 3)
  }

  @Test func theLanguageIsToldFromAFewWords() {
    #expect(Query("tyre pressure").isEnglish)
    #expect(!Query("¿Qué porcentaje votó a favor de una asamblea?").isEnglish)
    #expect(!Query("轮胎气压").isEnglish)
  }

  @Test func aDefinedAbbreviationIsExpanded() {
    let text = "It has an electronic stability program (ESP) and lights."
    #expect(Abbreviation.meaning(of: "ESP", in: text) == "electronic stability program")
    #expect(Abbreviation.meaning(of: "ABS", in: "Mind the brakes (ABS).") == nil)
  }

  @Test func contentsAreToldFromTables() {
    #expect(Listing.isListing("Riding | 2\nCargo | 3\nBattery | 4\nTyres | 5\nService | 7", under: nil))
    #expect(!Listing.isListing("Eco | 60 | 95\nTour | 140 | 70\nCargo | 280 | 45\nClimb | 400 | 30", under: nil))
  }

  @Test(arguments: [
    "CHAPTER III", "Chapter 3. The Problem", "3 Riding", "III. The Problem", "III: The Problem", "Chapter Three",
  ])
  func aChapterIsFoundHoweverItIsNumbered(title: String) {
    #expect(SectionName("chapter 3").matches([title]))
    #expect(!SectionName("chapter 2").matches([title]))
  }

  @Test func pageRangesReadLabelsBeforeNumbers() {
    let labels = ["i", "ii", "1", "2", "A-1", "A-2"]
    #expect(PageRange("1").resolve(labels: labels) == 3...3)
    #expect(PageRange("@1").resolve(labels: labels) == 1...1)
    #expect(PageRange("II–2").resolve(labels: labels) == 2...4)
    #expect(PageRange("A-1-A-2").resolve(labels: labels) == 5...6)
    #expect(PageRange("@5-@99").resolve(labels: labels) == 5...6)
    for missing in ["9", "@0", "@7", "2-1", "", "-", "@99999999999999999999"] {
      #expect(PageRange(missing).resolve(labels: labels) == nil)
    }
  }
}
