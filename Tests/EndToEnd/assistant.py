#!/usr/bin/env python3
"""A memory outlives its process, `icalendar` reads the export of tasks, and a session works on a terminal."""

import os
import pty
import select
import subprocess
import tempfile
from datetime import UTC, date, datetime
from pathlib import Path

from dateutil.rrule import rrulestr
from harness import COMMAND, MANUAL, Folio
from icalendar import Calendar, Component

MODEL: str = "HuggingFaceTB/SmolLM2-360M-Instruct"
TITLE: str = "Buy tea; milk, and \\ crème brûlée 日本語 " + "é" * 80


def use_model(folio: Folio) -> None:
    folio.run("model", "install", MODEL)
    folio.run("model", "use", MODEL)


def check_memory(folio: Folio) -> None:
    use_model(folio)
    folio.run("profile", "edit", "--answer-length", "32")
    folio.run("agent", "Remember that my car takes 0W-16 oil.")
    folio.run("agent", "Remember that my sister lives in Porto.")
    reply = folio.run("agent", "Which oil should I buy for the car?")
    assert len(reply["recalled"]) == 1 and "0W-16" in reply["modelText"], reply
    print(f"A later process answered: {reply['modelText']}")


def check_terminal(folio: Folio) -> None:
    use_model(folio)
    folio.run("agent", "Remember that my car takes 5W-30")
    child, terminal = pty.fork()
    if child == 0:
        variables = {"FOLIO_HOME": str(folio.home), "FOLIO_KEY_STORE": "file", "TERM": "xterm"}
        os.execvpe(COMMAND[0], [*COMMAND, "agent"], os.environ | variables)
    screen = b""

    def type_and_see(keys: str, *expected: str) -> None:
        nonlocal screen
        os.write(terminal, keys.encode())
        for words in expected:
            while words.encode() not in screen:
                assert select.select([terminal], [], [], 300)[0], f"No “{words}” after {keys!r}: {screen!r}"
                screen += os.read(terminal, 4096)
            screen = screen.partition(words.encode())[2]

    type_and_see("", "> ")
    for reply, result in (("n\n", "You did not agree"), ("\x03", "Stopped."), ("y\n", "to the trash")):
        type_and_see("Delete my 5W-30 memory\n", "[y/N] ")
        assert len(folio.run("memory")["memories"]) == 1
        type_and_see(reply, result, "> ")
    assert not folio.run("memory")["memories"]
    type_and_see("/undo\n", "Undone", "> ")
    assert len(folio.run("memory")["memories"]) == 1
    type_and_see("/exit\n", "\n")
    assert os.waitpid(child, 0)[1] == 0
    print("On a terminal, no and Ctrl-C kept a memory, yes deleted it, and /undo brought it back.")


def export(folio: Folio, *flags: str) -> Calendar:
    environment = {**os.environ, "FOLIO_HOME": str(folio.home)}
    printed = subprocess.check_output([*COMMAND, "task", "export", *flags], env=environment)
    calendar = Calendar.from_ical(printed)
    assert isinstance(calendar, Calendar) and not any(part.errors for part in calendar.walk())
    assert printed.count(b"\n") == printed.count(b"\r\n") and max(map(len, printed.splitlines())) <= 75
    return calendar


def check_calendar(folio: Folio) -> None:
    folio.run("task", "add", TITLE, "--due", "2031-07-01 09:00")
    folio.run("task", "add", "Renew passport", "--due", "2031-12-24")
    folio.run("task", "edit", "passport", "--append", "Bring photos\nEND:VTODO")
    folio.run("task", "add", "Mow")
    folio.run("task", "complete", "Mow")
    todos = {str(todo["SUMMARY"]): todo for todo in export(folio).walk("VTODO")}
    assert set(todos) == {TITLE, "Renew passport", "Mow"}, todos
    assert todos[TITLE].decoded("DUE") == datetime(2031, 7, 1, 7, tzinfo=UTC)
    passport = todos["Renew passport"]
    assert passport.decoded("DUE") == date(2031, 12, 24)
    assert passport.walk("VALARM")[0].decoded("TRIGGER") == datetime(2031, 12, 24, 8, tzinfo=UTC)
    assert passport["DESCRIPTION"] == "Bring photos\nEND:VTODO"
    assert todos["Mow"]["STATUS"] == "COMPLETED"
    starts = [event.decoded("DTSTART") for event in export(folio, "--events").walk("VEVENT")]
    assert starts == [datetime(2031, 7, 1, 7, tzinfo=UTC), date(2031, 12, 24)], starts
    print(f"icalendar read {len(todos)} to-dos and {len(starts)} events.")


def rule_of(part: Component) -> str:
    rule = part["RRULE"].to_ical()
    assert isinstance(rule, bytes)
    return rule.decode()


def check_recurrence(folio: Folio) -> None:
    folio.run("add", "--quick", MANUAL)
    assert len(folio.run("task", "from", "kestrel")["proposals"]) == 4
    assert not folio.run("task", "list")["tasks"], "--yes must accept nothing."
    folio.run("task", "from", "kestrel", "--start", "2031-03-10", "--accept", "1")
    folio.run("task", "add", "Rent", "--due", "2031-01-31 at 09:00 every month")
    expected = {
        "Check the tyre pressures": [datetime(2031, 3, 24), datetime(2031, 4, 7), datetime(2031, 4, 21)],
        "Rent": [datetime(2031, 1, 31, 9), datetime(2031, 2, 28, 9), datetime(2031, 3, 31, 9)],
    }
    for parts in (export(folio).walk("VTODO"), export(folio, "--events").walk("VEVENT")):
        rules = {str(p["SUMMARY"]): rrulestr(rule_of(p), dtstart=p.decoded("DTSTART")) for p in parts}
        assert {title: list(rule[:3]) for title, rule in rules.items()} == expected, rules
    print("dateutil unrolled the exported recurrences.")


def main() -> None:
    os.environ["TZ"] = "Europe/Berlin"
    for check in (check_calendar, check_recurrence, check_memory, check_terminal):
        with tempfile.TemporaryDirectory() as home:
            check(Folio(Path(home)))


if __name__ == "__main__":
    main()
