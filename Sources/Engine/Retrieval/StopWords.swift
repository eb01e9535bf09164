/// Words that shape a question and say nothing about its subject.
package enum StopWords {
  private static let all: Set<Substring> = Set(
    """
    a an the and or but if then so of in on at to for from by with about as into than is are was were be been being \
    am do does did doing done has have had having can could will would shall should may might must i me my we us our \
    you your he him his she her it its they them their this that these those there here what which who whom whose \
    when where why how s t d ll re ve m please any some much many often also just
    """.split(separator: " "))

  /// `word` is folded, as `Word` gives it.
  package static func contains(_ word: String) -> Bool { all.contains(word[...]) }
}
