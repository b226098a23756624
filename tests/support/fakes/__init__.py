"""Loopback stand-ins for Slack and Discord, with the same verbs.

    async with FakeSlack() as slack:
        ...  # start the bot with `slack.environment`, and `slack.api_url` in its config
        await slack.ready()
        await slack.dm("U1", "a table for 2 tomorrow at 7pm")
        summary = await slack.reply("U1")
        await slack.press("U1", summary, "Confirm")

Each verb returns at once with an id, which is in `acks` once it has been acknowledged.
"""
