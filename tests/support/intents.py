"""Hands intents straight to the services, in place of whatever the reader would make of a text."""

from unittest.mock import patch

from graphs.conversation import ConversationAgent


async def mean(restaurant, *intents, text="some words", **line):
    async def converse(agent, turn):
        await turn.respond(intents)

    with patch.object(ConversationAgent, "converse", converse):
        return await restaurant.say(text, **line)
