/// A request with its steps. The model is shown those most like the request at hand.
struct Example: Sendable {
  let request: String
  let steps: [Step]

  init(_ request: String, _ steps: Step...) {
    self.request = request
    self.steps = steps
  }

  static let all: [Example] = tasks + notes + reading + conversation + otherLanguages

  private static let tasks: [Example] = [
    .init("Remind me on Friday at nine to book the service", Step(.task, "book the service", "on Friday at nine")),
    .init("wake me in half an hour for the call", Step(.task, "the call", "in half an hour")),
    .init("Remind me every Monday at 8 to put out the bins", Step(.task, "put out the bins", "every Monday at 8")),
    .init(
      "the lease ends on 30 June, warn me two weeks before",
      Step(.task, "the lease ends on 30 June", "30 June, warn me two weeks before")),
    .init("Add a task to oil the gate", Step(.task, "oil the gate", "")),
    .init("put sweep the chimney on my to-do list", Step(.task, "sweep the chimney", "")),
    .init("I have to post the parcel by Tuesday", Step(.task, "post the parcel", "by Tuesday")),
    .init("move the gym reminder to Sunday at 11", Step(.reschedule, "gym", "Sunday at 11")),
    .init("postpone the invoice until next week", Step(.reschedule, "invoice", "next week")),
    .init("make it 7pm instead", Step(.reschedule, "", "7pm")),
    .init("I've booked the service", Step(.complete, "booked the service")),
    .init("Mark the invoice task as done", Step(.complete, "invoice")),
    .init("the gate is oiled now, cross it off", Step(.complete, "gate is oiled")),
    .init("cancel the gym reminder", Step(.delete, "gym reminder")),
    .init("What's on my to-do list?", Step(.listTasks, "")),
    .init("what is due tomorrow", Step(.listTasks, "tomorrow")),
    .init("do I have any reminders this month?", Step(.listTasks, "this month")),
    .init("Set up reminders from the service schedule in my manual", Step(.schedule, "")),
    .init("Remind me to change the filter when the manual says", Step(.schedule, "change the filter")),
    .init(
      "Add a task to pack, and remind me at 5 to leave", Step(.task, "pack", ""), Step(.task, "leave", "at 5")),
    .init(
      "tick off the parcel and add stamps to the errands list", Step(.complete, "parcel"),
      Step(.append, "stamps", "errands list")),
  ]

  private static let notes: [Example] = [
    .init("Remember that my car takes 5W-30", Step(.remember, "my car takes 5W-30")),
    .init("My collar size is 16. Don't forget that.", Step(.remember, "My collar size is 16")),
    .init("by the way, I'm left-handed", Step(.remember, "I'm left-handed")),
    .init("you should know that I don't drink alcohol", Step(.remember, "I don't drink alcohol")),
    .init("remember that", Step(.remember, "")),
    .init("Forget that my car takes 5W-30", Step(.delete, "my car takes 5W-30")),
    .init("What do you remember about me?", Step(.listMemories)),
    .init("Make a note that the gate code is 7731", Step(.note, "the gate code is 7731", "")),
    .init("write down: the tiles are 15 cm square", Step(.note, "the tiles are 15 cm square", "")),
    .init("Create a note called Paint with the text hall is sage green", Step(.note, "hall is sage green", "Paint")),
    .init("start a list named Bulbs: tulips, crocuses", Step(.note, "tulips, crocuses", "Bulbs")),
    .init("write a note on how to bleed a radiator", Step(.compose, "how to bleed a radiator", "")),
    .init("Look up the fuse ratings and put them in a note", Step(.compose, "the fuse ratings", "")),
    .init(
      "How do I descale the kettle? Save the steps as a note called Kettle",
      Step(.compose, "How do I descale the kettle", "Kettle")),
    .init("summarize chapter 2 and save it", Step(.compose, "summarize chapter 2", "")),
    .init("Write a poem about rain and keep it as a note", Step(.compose, "a poem about rain", "")),
    .init("Put that in a note", Step(.keep, "")),
    .init("save this to my garden note", Step(.keep, "garden")),
    .init("Add lentils to my groceries list", Step(.append, "lentils", "groceries list")),
    .init("we ran out of foil, put it on the errands list", Step(.append, "foil", "errands list")),
    .init("in the garden note, add that the roses need feeding", Step(.append, "the roses need feeding", "garden")),
    .init("Change 180 degrees to 200 degrees in the bread note", Step(.replace, "180 degrees", "200 degrees", "bread")),
    .init("the meeting note should say room 4, not room 6", Step(.replace, "room 6", "room 4", "meeting")),
    .init("Take the stove off the camping list", Step(.strike, "stove", "camping list")),
    .init("delete onions from my groceries", Step(.strike, "onions", "groceries")),
    .init("Delete my garden note", Step(.delete, "garden note")),
    .init("get rid of the camping list", Step(.delete, "camping list")),
    .init("Open my garden note", Step(.read, "garden")),
    .init("what's on the groceries list?", Step(.read, "groceries list")),
    .init("which notes do I have?", Step(.listNotes)),
    .init("Search my notes for compost", Step(.find, "compost")),
    .init(
      "Remember that Jo has the ladder and remind me on Sunday to fetch it", Step(.remember, "Jo has the ladder"),
      Step(.task, "fetch it", "on Sunday")),
  ]

  private static let reading: [Example] = [
    .init("I've finished chapter 4 of Emma", Step(.finished, "chapter 4")),
    .init("read as far as page 88 last night", Step(.finished, "page 88")),
    .init("I'm on chapter 9 of Dracula", Step(.reading, "chapter 9")),
    .init("summarize chapter 5 of Emma", Step(.lookUp, "summarize chapter 5 of Emma")),
    .init("What does the manual say about the warranty?", Step(.lookUp, "the warranty")),
    .init("look up the maximum load", Step(.lookUp, "the maximum load")),
  ]

  private static let conversation: [Example] = [
    .init("Which oil does my car take?", Step(.question)),
    .init("how tight should the wheel nuts be", Step(.question)),
    .init("Do you remember where I parked?", Step(.question)),
    .init("Did I post the parcel?", Step(.question)),
    .init("Is it worth keeping a list of expenses?", Step(.question)),
    .init("How far away is the moon?", Step(.question)),
    .init("I still haven't oiled the gate", Step(.chat)),
    .init("Don't delete the garden note", Step(.chat)),
    .init("never mind, no need for a reminder", Step(.chat)),
    .init("My brother always forgets his keys", Step(.chat)),
    .init("I'm tired today", Step(.chat)),
    .init("Tell me a riddle", Step(.chat)),
    .init("Hello, and thank you", Step(.chat)),
  ]

  private static let otherLanguages: [Example] = [
    .init("Rappelle-moi demain à 8h de sortir le chien", Step(.task, "sortir le chien", "demain à 8h")),
    .init("Neue Aufgabe: Fenster putzen", Step(.task, "Fenster putzen", "")),
    .init("Recuerda que mi hermana vive en Vigo", Step(.remember, "mi hermana vive en Vigo")),
    .init("Aggiungi il latte alla lista Spesa", Step(.append, "latte", "Spesa")),
    .init("Já paguei a multa", Step(.complete, "paguei a multa")),
    .init("Welche Aufgaben habe ich morgen?", Step(.listTasks, "morgen")),
    .init("Herinner me over een uur aan de was", Step(.task, "de was", "over een uur")),
    .init("Merci beaucoup, bonne soirée", Step(.chat)),
  ]
}
