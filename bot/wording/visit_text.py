"""What a guest hears who writes about an earlier meal. It repeats nothing that they said."""

from bot.messages import Reply

OPENINGS = {
    "illness": "I'm very sorry to hear that. If anyone feels seriously unwell, please get medical"
    " help now.",
    "complaint": "I'm sorry about that, and thank you for telling us.",
    "lost": "I'm sorry about that. I hope it turns up.",
    "other": "Thank you for telling us.",
}


def passed_on(kind: str) -> Reply:
    if kind == "other":
        return Reply(text="I've passed your message to the team.")
    how = " as urgent" if kind == "illness" else ""
    return Reply(
        text=f"I've passed your message to the team{how}. They'll answer you by direct message."
    )


def answer(kind: str, outcome: Reply) -> Reply:
    return outcome.model_copy(update={"text": f"{OPENINGS[kind]} {outcome.text}"})
