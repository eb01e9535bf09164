import FolioText

/// Words of which one cannot stand for another without changing the fact.
package enum Opposites {
  /// Each line is a set of alternatives. Words joined by a slash mean the same.
  private static let list: String = """
    front rear/back
    left right
    top/upper bottom/lower
    inner/inside/internal/indoor outer/outside/external/outdoor
    before/earlier/prior after/later
    above/over/more/greater/higher/exceed below/under/less/fewer/lower
    maximum/max/most/highest/largest minimum/min/least/lowest/smallest
    increase/rise/rose/raise/grow/gain decrease/fall/lower/drop/reduce/decline/shrink
    high low
    hot/warm cold/cool
    wet dry
    open close/shut
    enable/activate disable/deactivate
    connect/plug/attach disconnect/unplug/detach
    lock unlock
    tighten loosen
    clockwise anticlockwise/counterclockwise
    push pull
    add/install/insert/fit remove/delete/uninstall
    start/begin stop/end/finish
    first last/final
    eldest/oldest/older/elder youngest/younger
    win lose
    profit loss
    buy sell
    accept/approve/allow/permit reject/refuse/deny
    include exclude
    safe unsafe/dangerous
    legal illegal
    possible impossible
    always/all/every sometimes/some
    required/mandatory optional
    alive/survive dead/die
    love hate
    large/big small/little
    long short
    fast/quick/quickly slow/slowly
    summer winter spring autumn
    north/northern south/southern east/eastern west/western
    day night
    daily weekly monthly yearly/annually
    petrol/gasoline diesel
    positive negative
    automatic/automatically manually
    red green blue yellow black white orange amber
    father mother son daughter brother sister husband wife uncle aunt
    king queen
    """

  /// For each term, the sets that it is in and its place there.
  private static let places: [String: [(set: Int, side: Int)]] = {
    var places: [String: [(set: Int, side: Int)]] = [:]
    for (set, line) in list.split(separator: "\n").enumerated() {
      for (side, words) in line.split(separator: " ").enumerated() {
        for term in Analyzer.terms(of: String(words)) { places[term, default: []].append((set, side)) }
      }
    }
    return places
  }()

  package static func hasOpposite(_ term: String) -> Bool { places[term] != nil }

  package static func areOpposed(_ first: String, _ second: String) -> Bool { related(first, second, by: !=) }

  package static func areAlike(_ first: String, _ second: String) -> Bool { related(first, second, by: ==) }

  private static func related(_ first: String, _ second: String, by sides: (Int, Int) -> Bool) -> Bool {
    guard let mine = places[first], let theirs = places[second] else { return false }
    return mine.contains { one in theirs.contains { one.set == $0.set && sides(one.side, $0.side) } }
  }
}
