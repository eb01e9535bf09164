import FolioKit

extension Place {
  var json: JSONObject {
    ["document": document, "documentId": documentID, "page": page, "label": label, "approximate": isApproximate]
  }
}

extension Citation {
  var json: JSONObject { place.json.merging(["quote": quote, "start": range.lowerBound, "end": range.upperBound]) }
}

extension Answer {
  var json: JSONObject {
    [
      "status": status, "answer": text, "short": short, "working": working, "citations": citations.map(\.json),
      "claims": claims.map { ["text": $0.text, "citations": $0.citations] as JSONObject },
      "nearest": nearest.map(\.json),
      "confidence": confidence, "followUps": followUps, "source": source, "kind": kind, "question": question,
      "keywordOnly": isKeywordOnly, "cutOff": isCutOff, "notice": notice,
    ]
  }
}

extension Person {
  var json: JSONObject {
    [
      "name": name, "otherNames": otherNames, "description": description, "source": source,
      "citations": citations.map(\.json), "first": firstPlace.json, "latest": latestPlace.json,
    ]
  }
}
