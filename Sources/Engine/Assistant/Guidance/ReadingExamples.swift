// Model-written, and marked as `writingExamples` are. None of these changes a file.
let readingExamples: [(Aim, String)] = [
  (
    .read,
    """
    Read my [garden] note
    Read me the [directions]
    Read out the [chores] list
    Show me the [budget] note
    Show my [grocery] list
    Open the note called [Films]
    Open [plans.md]
    What's on my [camping] list?
    What is in the [meeting] notes?
    What does my [bread] note say?
    What have I got on the [gift] list?
    Let me see my [diary] note
    Display the contents of [the travel] file
    Pull up my [workout] note
    """
  ),
  (
    .list,
    """
    List my notes
    List all my tasks
    List my files
    Show my reminders
    Show me all my notes
    Show me my to-do list
    Show everything you have saved
    What notes do I have?
    Which tasks are still open?
    What's on my todo list?
    What are my tasks for today?
    What do I have to do?
    What do I need to do this week?
    What is due tomorrow?
    Do I have any reminders?
    Is anything overdue?
    What's left to do?
    What do you remember about me?
    What memories have you stored?
    How many tasks do I have?
    """
  ),
  (
    .find,
    """
    Search my notes for [cumin]
    Search for [parking] in my files
    Find my note about [the plumber]
    Find the note that mentions [Rome]
    Find anything I saved on [seat numbers]
    Which note mentions [yeast]?
    Which file has [the order number] in it?
    Do I have a note about [paint]?
    Do I have any notes on [the hotel]?
    Did I write anything down about [the quiz]?
    Where did I write [the meter reading]?
    Look through my notes for [bulbs]
    Look for [the heron] in my notes
    Is there a task about [the fence]?
    """
  ),
  (
    .lookUp,
    """
    Look up [the fuse rating]
    Look up [how to reset the clock] in the manual
    Look in the handbook for [the towing limit]
    Search my documents for [the notice period]
    Search the manual for [error E4]
    Find [the filter size] in the manual
    Find out [how long the paint takes to dry]
    Find [the cleaning instructions]
    Check the manual for [the spin speed]
    Check [what the contract says on pets]
    What does the manual say about [descaling]?
    What does the book say about [the captain]?
    According to the paper, [how large was the sample]?
    In my documents, [who signed the lease]?
    Get [the torque settings] from the guide
    """
  ),
  (
    .reply,
    """
    Hello
    Hi there, how are you?
    Good evening
    Thanks
    Thank you, that's all
    Great, cheers
    Never mind
    No, leave it
    Goodbye
    Who are you?
    What can you do?
    Can you set reminders?
    How do I add a task?
    How do reminders work?
    Where are my notes kept?
    What is [the tallest mountain]?
    What's [nine times seven]?
    What does [ephemeral] mean?
    Who [painted the Night Watch]?
    Why [do leaves fall]?
    When [did the war end]?
    How many [ounces are in a pound]?
    How do I [poach an egg]?
    How long [should tea brew]?
    Is [a whale a fish]?
    Should I [learn Spanish or French]?
    What is my [gate code]?
    What [ink] does my [printer take]?
    When is my [sister's birthday]?
    Where do we [park]?
    Which [locker] is mine?
    Do you remember [my glove size]?
    Do you know what [my landlord is called]?
    Remind me what [a prime number] is
    Remind me who [my landlord] is
    Remind me how [to spell rhythm]
    I can't remember [the word for a baby swan]
    Tell me [a riddle]
    Tell me about [volcanoes]
    Explain [how tides work]
    Translate [good luck] into [German]
    Give me [three words for happy]
    Write [a limerick about a goat]
    List [the planets]
    Name [a red fruit]
    Add [17 and 26]
    Convert [5 miles to kilometres]
    Suggest [something for lunch]
    Any tips for [taking good notes]?
    What's the best way to [remember names]?
    I'm [tired] today
    I feel [a bit stressed]
    I had [a lovely walk] this morning
    I think [it might rain]
    I love [this song]
    That was [a hard task]
    It's [cold in here]
    Don't save this, I'm just [thinking aloud]
    I need to know [the speed of light]
    Forget it
    [Bananas]
    [Wie geht es dir]?
    My [brother] wants to [move abroad]
    The [kids] forgot to [shut the door] again
    [Nobody likes] to [queue]
    She [tried] to [fix it herself]
    I used to [play chess]
    I'd love to [see Japan] one day
    They [raised the rent], it's [outrageous]
    Don't add anything
    No need to remind me
    Do not delete [my notes]
    """
  ),
]
