import FolioText
import FolioValues

extension SearchResult {
  init(_ hit: Hit, for query: Query) {
    let words = Word.split(hit.passage.text)
    let wanted = Set(query.keywords.map(\.term))
    self.init(
      place: Place(hit.passage.page, of: hit.passage.document), section: hit.passage.headingPath.last,
      text: hit.passage.text,
      matches: zip(words, Analyzer.terms(of: words)).filter { wanted.contains($1) }.map(\.0.range), score: hit.score,
      match: hit.match)
  }
}
