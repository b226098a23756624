"""Each command that the manual shows does what it is shown for."""

import re

import pytest

from tests.support.restaurant import ROOT, told

PAGES = "".join(
    (ROOT / "docs" / page).read_text(encoding="utf-8") for page in ("staff.md", "spreadsheets.md")
)
EXAMPLES = list(dict.fromkeys(re.findall(r"(?m)(?:^|`)/host ([^`\n]+)", PAGES)))
# What each command answers when it works, and what must have been typed before it.
WORKS = {
    "help": ("/host day", ""),
    "day": (" booking", ""),
    "find": ("History:", ""),
    "waitlist": ("Nobody is on the waitlist", ""),
    "report": ("Covers:", ""),
    "add": ("Booked", ""),
    "walkin": ("Seated", ""),
    "edit": ("Changed", ""),
    "move": ("pinned", "move CODE T2"),
    "cancel": ("Cancelled", ""),
    "seat": ("Seated", ""),
    "finish": ("Finished", "seat CODE"),
    "noshow": ("No-show", ""),
    "undo": ("Undone", "seat CODE"),
    "close": ("Closed:", ""),
    "open": ("Open again", "close T3 fri to sun"),
    "pause": ("Paused:", ""),
    "resume": ("Taking bookings again", "pause tonight"),
    "approve": ("Booked", ""),
    "reply": ("Sent to Ana", ""),
    "export": ("1 booking", ""),
    "import": ("1 imported", ""),
}


@pytest.mark.parametrize("example", EXAMPLES)
async def test_the_manuals_example_works(bistro, boss, tmp_path, example):
    command = example.split()[0]
    answer, before = WORKS[command]
    code = (await boss.add("today 7pm 2 Okonkwo T3")).code
    line, more = example.replace("CODE", code), {"now": "2027-03-09T19:05"}
    if before:
        await bistro.host(before.replace("CODE", code), **more)
    if command == "import":
        more["file"] = tmp_path / "diary.csv"
        more["file"].write_text("date,time,party,name\n2027-03-12,19:00,2,Li")
    if "ID" in line:
        line = line.replace("ID", await _id_for(bistro, boss, command))
    said = await bistro.host(line, **more)
    assert answer in said.text
    assert command == "help" or f"/host {command} " not in said.text


async def _id_for(bistro, boss, command):
    await bistro.say("/book day:friday time:7pm party:9")
    await bistro.press("Confirm")
    shown = (await boss.press("Approve")).text
    if command == "reply":
        await boss.press("Decline")
        [shown] = told(await bistro.press("Talk to a person"), "staff")
    return re.search(rf"/host {command} (\S+)", shown)[1]
