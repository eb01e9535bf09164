/// A request with its step. The model is shown those most like the request at hand.
struct Example: Sendable {
  let request: String
  let step: Step

  init(_ request: String, _ step: Step) {
    self.request = request
    self.step = step
  }

  static let all: [Example] = tasks + notes + reading + conversation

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
    .init("new todo: sand the door", Step(.task, "sand the door", "")),
    .init("don't let me forget to ring the vet tomorrow morning", Step(.task, "ring the vet", "tomorrow morning")),
    .init("set a reminder for 6pm to feed the cat", Step(.task, "feed the cat", "6pm")),
    .init("remind me to send the form", Step(.task, "send the form", "")),
    .init("push the vet back to Thursday", Step(.reschedule, "vet", "Thursday")),
    .init("change the invoice due date to 4 May", Step(.reschedule, "invoice", "4 May")),
    .init("the fine has been paid", Step(.complete, "fine")),
    .init("done with the form, tick it off", Step(.complete, "form")),
    .init("I already called the vet", Step(.complete, "called the vet")),
    .init("delete the task about the gate", Step(.delete, "task about the gate")),
    .init("What tasks do I have today?", Step(.listTasks, "today")),
    .init("anything overdue?", Step(.listTasks, "overdue")),
    .init("I swept the yard, that task is finished", Step(.complete, "swept the yard")),
    .init("another one for my task list: fix the tap", Step(.task, "fix the tap", "")),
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
  ]

  private static let notes: [Example] = [
    .init("Remember that my car takes 5W-30", Step(.remember, "my car takes 5W-30")),
    .init("My collar size is 16. Don't forget that.", Step(.remember, "My collar size is 16")),
    .init("by the way, I'm left-handed", Step(.remember, "I'm left-handed")),
    .init("you should know that I don't drink alcohol", Step(.remember, "I don't drink alcohol")),
    .init("just so you know, I'm allergic to wasps", Step(.remember, "I'm allergic to wasps")),
    .init("keep in mind that my sister lives in Vigo", Step(.remember, "my sister lives in Vigo")),
    .init("note: the meter reads 4410", Step(.note, "the meter reads 4410", "")),
    .init("jot down that the boiler man comes on Mondays", Step(.note, "the boiler man comes on Mondays", "")),
    .init("add nails and glue to the hardware list", Step(.append, "nails and glue", "hardware list")),
    .init("remove the tent from my camping list", Step(.strike, "tent", "camping list")),
    .init("show me the errands list", Step(.read, "errands list")),
    .init("did I write anything down about the boiler?", Step(.find, "the boiler")),
    .init("memorize this: my locker is number 12", Step(.remember, "my locker is number 12")),
    .init("store in your memory that we bank with Alder", Step(.remember, "we bank with Alder")),
    .init("one thing to remember: the shed code is 88", Step(.remember, "the shed code is 88")),
    .init("read out my bread note", Step(.read, "bread")),
    .init("put matches on the camping list", Step(.append, "matches", "camping list")),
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
  ]

  private static let reading: [Example] = [
    .init("I've finished chapter 4 of Emma", Step(.finished, "chapter 4")),
    .init("read as far as page 88 last night", Step(.finished, "page 88")),
    .init("just got through the first 40% of the book", Step(.finished, "40%")),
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
}
