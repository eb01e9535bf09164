// Model-written. [] and {} mark the slots of `Aim.slots`. Any other bracket marks words that are only the topic.
let writingExamples: [(Aim, String)] = [
  (
    .remember,
    """
    Remember that [my sister's birthday is in June]
    Remember [I take my coffee black]
    Remember this: [the gate code is 7731]
    Please remember that [we park on level 3]
    Don't forget that [my son is afraid of dogs]
    Do not forget [my passport runs out in 2031]
    Keep in mind that [I don't eat pork]
    Bear in mind [I work night shifts]
    For future reference, [the fuse box is behind the coats]
    [My glasses are -2.5], remember that
    [The landlord is called Mr Okoye]. Remember it.
    [I wear a size 9 glove], keep that in mind
    Memorise this: [our tent sleeps four]
    Memorize that [the boat is moored at berth 12]
    Save to memory: [my gym locker is 88]
    Store this fact: [my bank is in Leeds]
    Add to your memory that [I play the cello]
    You should know that [I am left-handed]
    I want you to remember [my boss prefers phone calls]
    Just so you know, [we moved house last year]
    FYI [my printer takes 302 ink]
    From now on remember that [I prefer metric units]
    Never forget that [our anniversary is on 4 May]
    Commit to memory that [the cat needs grain-free food]
    """
  ),
  (
    .task,
    """
    Add a task to [clean the gutters]
    Add a task: [sharpen the knives]
    Create a task to [send the invoice] by Friday
    Create a task called [Paint the fence]
    Make a task for [sorting the loft]
    New task: [order more stamps]
    Task: [update the spreadsheet], due next week
    Add [fix the bike light] to my to-do list
    Add [wash the curtains] to my tasks
    Put [return the drill] on my todo list
    Put [descale the kettle] on my task list for tomorrow
    Todo: [email the tutor]
    To do: [hem the trousers]
    Add a to-do to [check the smoke alarm]
    I need to [back up my laptop]
    I need to [see the optician]
    I need to [find a new lampshade]
    We need to [get the roof looked at]
    I have to [file the report] by 3 March
    I must [post the parcel] tomorrow
    I've got to [mow the lawn], add that to my list
    I still need to [write to the council], make it a task
    Remember to [lock the shed]
    Don't forget to [feed the fish]
    Schedule [a boiler check] for next month
    Log a job to [oil the hinges]
    Add to my tasks: [buy a new mop]
    """
  ),
  (
    .remind,
    """
    Remind me to [take out the bins] tonight
    Remind me tomorrow at 8 to [ring the school]
    Remind me in 10 minutes to [check the rice]
    Remind me about [the team lunch] on Thursday
    Remind me on 2 April that [the lease ends]
    Remind me of [the concert] next Saturday
    Remind me to [make a list of guests]
    Remind me at 6 to [look up the train times]
    Remind me to [delete the old photos] on Sunday
    Set a reminder to [stretch] at 3pm
    Set a reminder for Monday morning to [pack my kit]
    Set a reminder for [the webinar] at noon
    Create a reminder: [collect the suit], Tuesday at 4
    Add a reminder for tomorrow: [defrost the chicken]
    Reminder: [choir] at 7 tonight
    I need a reminder to [move the van] in an hour
    At 5, remind me to [leave work]
    Tomorrow morning remind me to [charge the camera]
    Ping me in half an hour about [the washing]
    Nudge me on Wednesday to [chase the refund]
    Alert me at 9 pm to [take my tablets]
    Notify me next week to [read the meter]
    Set a timer for [the eggs] in 6 minutes
    Tell me at four to [start dinner]
    Get me up at 6 am for [the ferry]
    Don't let me forget to [sign the form] on Friday
    Make sure I [call the garage] tomorrow
    Give me a shout at 2 about [the delivery]
    """
  ),
  (
    .schedule,
    """
    Make reminders from [the boiler manual]
    Make tasks from the service schedule in [the car handbook]
    Create reminders for the deadlines in [the syllabus]
    Create tasks from the maintenance table of [the mower]
    Set up reminders from the maintenance schedule
    Set reminders for all the dates in [the lease]
    Turn the service schedule into reminders
    Turn the dates in [the course guide] into tasks
    Put the service intervals from [the van manual] in my calendar
    Add the deadlines from [the contract] to my reminders
    Add [the pump]'s maintenance schedule to my tasks
    I want reminders for everything in [the heater]'s service plan
    Remind me of all the maintenance in the manual
    Remind me to [descale it] as often as the manual says
    Remind me to [change the filter] according to the schedule in the document
    """
  ),
  (
    .complete,
    """
    Mark [clean the gutters] as done
    Mark the [invoice] task complete
    Mark [the fence] as finished
    Tick off [order stamps]
    Check off [the tutor email]
    Cross [mow the lawn] off my to-do list
    Complete the task [back up laptop]
    Complete [the loft] task
    Close the [curtains] task
    I've finished [the report]
    I finished [painting the fence]
    I have [posted the parcel], mark it done
    I [returned the drill], tick it off
    I already [fed the fish]
    I've [washed the car]
    I did [the ironing]
    Done with [the spreadsheet]
    Done: [sharpen knives]
    The [kettle] task is done
    [The boiler check] is finished
    [The hinges] are sorted, you can check that off
    Set [the council letter] to completed
    """
  ),
  (
    .note,
    """
    Make a note that [the {meter reading} was 48210]
    Make a note: [{Sam's train} gets in at 6:40]
    Note that [the {spare bulbs} are in the garage]
    Note: [{paint colour} is Dove Grey]
    Note down [{seat numbers} 14A and 14B]
    Take a note: [{talk idea} about slow travel]
    Write down that [the {plumber} charges 60 an hour]
    Write this down: [{soup} needs more cumin]
    Jot down [{order number} 55-1290]
    Create a note called {Gift ideas} with [scarf, puzzle, tea]
    Create a note titled {Budget} that says [rent 900, food 250]
    Create a new note named {Garden} containing [sow beans in April]
    Create a note called [{Sketches}]
    New note {Films}: [Alien, Heat, Up]
    New note: [{band practice} moved to the hall]
    Save a note saying [the {hotel} has no lift]
    Save [flour, yeast, salt] as a note called {Bread}
    Save this as a note: [{quiz night} is on the first Monday]
    Start a {camping} list with [stove and matches]
    Make a list called {Chores} with [dust, sweep, mop]
    Make a note about {the meeting}: [we agreed to hire two people]
    Write a note called {Directions} saying [turn left at the mill]
    Add a note that [the {side door} sticks]
    Create a file {plans.md} with the text [visit Rome]
    Put [one clove of garlic] in a new note called {Dressing}
    """
  ),
  (
    .compose,
    """
    Write [a poem about rain] and save it as a note
    Write me a note with [five ideas for a party]
    Draft [a letter to my neighbour] in a new note
    Come up with [a workout plan] and put it in a note
    Make a note with some [tips for sleeping well]
    Generate [a checklist for moving house] and save it
    Think of [some names for a puppy] and write them down
    """
  ),
  (
    .append,
    """
    Add [rice] to my {grocery} list
    Add [a torch and batteries] to the {camping} note
    Add [Casablanca] to {films}
    Add to my {garden} note: [prune the roses]
    Add to the {chores} list [clean the oven]
    Add a line to my {diary} note saying [it snowed all day]
    Append [ask about parking] to the {meeting} notes
    Append to {budget}: [phone 20]
    Put [olives] on the {grocery} list
    Put [a wool hat] in my {gift ideas} note
    Stick [tin foil] on my {supermarket} list too
    Include [the charger] in my {travel} list
    Update my {garden} note with [the beans are up]
    In my {diary} note, add [saw a heron]
    On the {camping} list add [a mallet]
    Write [call ended at ten] at the end of my {meeting} note
    We need [vinegar], add it to the {grocery} list
    My {films} list also needs [Jaws]
    There's no [honey] left, so put that on my {supermarket} list
    I've run out of [soap]. Could you add some to the {grocery} list?
    Add [lemons] to {it}
    """
  ),
  (
    .replace,
    """
    In my <grocery> list change [rice] to {pasta}
    Change [900] to {950} in the <budget> note
    Replace [April] with {May} in my <garden> note
    In the <meeting> notes, replace [two people] with {three people}
    Swap [tea] for {coffee} on the <gift> list
    Edit the <directions> note: change [left] to {right}
    Update my <budget> note so it says {300} instead of [250]
    On the <camping> list, change [tent] to {tarp}
    On my <chores> list swap [mop] with {hoover}
    Correct [Leeds] to {York} in my memory
    Fix the <bread> note: [salt] should be {sea salt}
    """
  ),
  (
    .strike,
    """
    Remove [rice] from my <grocery> list
    Take [the stove] off the <camping> list
    Delete [Heat] from the <films> note
    Cross [olives] off the <grocery> list
    Delete the line [phone 20] from my <budget> note
    Drop [the puzzle] from <gift ideas>
    Take [dust] out of the <chores> note
    """
  ),
  (
    .keep,
    """
    Put them in a note
    Put that in a note called [Settings]
    Save it as a note
    Save that
    Save the answer to a new note
    Save the result in my [garden] note
    Write it down
    Write them down in a note
    Note that down
    Make a note of it
    Make a note of that
    Add it to my [camping] note
    Add those to the [chores] list
    Copy the steps into a note
    Keep this in a note named [Repairs]
    Jot it down
    """
  ),
  (
    .delete,
    """
    Delete the [budget] note
    Delete my [camping] list
    Delete the task [order stamps]
    Remove the note called [Sketches]
    Remove the [gutters] task
    Get rid of my [films] note
    Throw away the note about [the hotel]
    Trash [plans.md]
    Erase the memory about [my locker]
    Cancel the reminder about [the concert]
    Cancel my [webinar] reminder
    Forget that [I play the cello]
    Forget what I told you about [the gate code]
    Forget [my glove size]
    I don't need the [chores] note any more, delete it
    """
  ),
]
