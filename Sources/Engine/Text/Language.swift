/// A language that has a stemmer. The raw value is Snowball's name for it, and is stored in libraries.
package enum Language: String, Sendable, CaseIterable {
  case english, german, spanish, french, italian, portuguese, dutch, swedish, danish, norwegian, finnish, hungarian
  case romanian, turkish, russian, greek, arabic, hindi

  /// Some of its commonest words, by which it is told from the others.
  fileprivate var commonWords: String {
    switch self {
    case .english: "the and of to is that with for"
    case .german: "der die das und ist nicht von mit ein eine den zu"
    case .spanish: "el los las que del por una de la y en es"
    case .french: "de la le les des est une dans du et que à"
    case .italian: "il di che della e la un per è non del"
    case .portuguese: "de que não uma do da em os o e é para"
    case .dutch: "de het een van en dat niet zijn op"
    case .swedish: "och att är det som för på av inte"
    case .danish: "og at er det som til på af ikke blev"
    case .norwegian: "og å er det som til på av ikke ble"
    case .finnish: "ja on ei että oli myös ovat joka"
    case .hungarian: "és az hogy nem egy meg volt"
    case .romanian: "și în de la cu este pe că să"
    case .turkish: "bir ve bu için ile olarak da de"
    case .russian: "и в не на что с как это по"
    case .greek: "και το να του της την των"
    case .arabic: "في من على أن إلى التي"
    case .hindi: "के है में की और से का"
    }
  }
}

extension Language {
  /// For each common word, the languages that have it.
  static let byCommonWord: [Substring: [Language]] = allCases.reduce(into: [:]) { table, language in
    for word in language.commonWords.split(separator: " ") { table[word, default: []].append(language) }
  }
}
