"""`/plan` and `/host model`."""

from collections.abc import Awaitable, Callable
from typing import Protocol

from bot.commands.command import Command, Mistyped, Options
from bot.errors import SetupError
from bot.messages import Reply
from bot.platforms import Option
from bot.services import model_choice
from bot.services.turn import Situation, Turn
from bot.services.unit_of_work import UnitOfWork
from bot.services.venue_runtime import VenueRuntime
from bot.wording import model_text

Plan = Callable[[Turn, Situation, str], Awaitable[Reply]]


class Models(Protocol):
    def check(self, label: str) -> None:
        """Raises SetupError unless this process could use the model."""

    async def follow(self, runtime: VenueRuntime) -> object:
        """Take up the latest choice."""

    def status(self) -> str: ...


def agent_commands(plan: Plan, models: Models) -> list[Command]:
    async def plan_outing(turn: Turn, options: Options) -> None:
        await turn.answer(await plan(turn, await turn.situation(), options.get("wishes", "")))

    async def model(turn: Turn, options: Options) -> None:
        house, label = turn.house, options.get("name")

        async def choose(uow: UnitOfWork) -> Reply:
            await model_choice.choose(uow, options["name"])
            return model_text.switched(options["name"])

        if label:
            try:
                models.check(label)
            except SetupError as problem:
                raise Mistyped(str(problem)) from None
            await turn.settle(choose)
        await models.follow(turn.runtime)
        if not label:
            await turn.answer(
                model_text.in_use(models.status(), [house.agent.model, *house.models, "none"])
            )

    return [
        Command(
            "plan",
            "Plan an outing around your booking",
            (Option("wishes", "Such as Saturday, no museums, nothing that costs money"),),
            run=plan_outing,
        ),
        Command(
            "host model",
            "Show or switch the language model",
            (Option("name", "PROVIDER:NAME, a model named in the config, or none"),),
            run=model,
            example="ollama:llama3.2",
        ),
    ]
