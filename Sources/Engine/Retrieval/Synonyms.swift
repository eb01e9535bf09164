import FolioText

/// Everyday names for one thing, of which a question may use one and the document another.
enum Synonyms {
  private static let groups: [[[String]]] = """
    bonnet, hood
    boot, trunk
    windscreen, windshield
    petrol, gasoline
    spanner, wrench
    gearbox, transmission
    handbrake, parking brake
    indicator, turn signal
    headlight, headlamp
    airbag, air bag
    seatbelt, seat belt
    puncture, flat tyre
    torch, flashlight
    tv, television
    fridge, refrigerator
    wifi, wi-fi, wireless network
    log in, login, sign in
    warranty, guarantee
    lawsuit, litigation, legal proceedings
    ceo, chief executive officer
    cfo, chief financial officer
    agm, annual meeting, annual general meeting
    r&d, research and development
    m&a, mergers and acquisitions
    revenue, net sales, top line
    net income, net earnings, net profit
    gross margin, gross profit
    cogs, cost of goods sold, cost of sales, cost of revenue
    capex, capital expenditure, purchases of property
    pp&e, property plant and equipment, property and equipment, fixed assets
    d&a, depreciation and amortization
    sg&a, selling general and administrative
    eps, earnings per share
    buyback, repurchase
    income statement, statement of income, statement of operations, statement of earnings, p&l, profit and loss
    balance sheet, statement of financial position
    cash flow statement, statement of cash flows
    """.split(separator: "\n").map { $0.split(separator: ",").map { Analyzer.terms(of: String($0)) } }

  /// For each thing that `terms` name, its other names.
  static func others(for terms: [String]) -> [[[String]]] {
    groups.filter { $0.contains(where: terms.contains) }.map { $0.filter { !terms.contains($0) } }
  }
}
