"""The config file: the house, and how the bot is run."""

import difflib
import re
import tomllib
from pathlib import Path
from typing import Annotated, Any, Literal, Self, get_args

from babel import Locale, UnknownLocaleError
from pydantic import BaseModel, Field, ValidationError, model_validator
from pydantic_core import ErrorDetails

from bot.documents import read_document
from bot.domain.house import Count, House, Name, Section
from bot.errors import SetupError

# A wheel carries the example inside this package; a checkout has it one folder up.
EXAMPLE = next(
    path for folder in Path(__file__).parents if (path := folder / "config.example.toml").exists()
)


class PlatformSettings(Section):
    """A Discord server or a Slack workspace, and who in it is staff."""

    id: str = ""
    staff_users: tuple[str, ...] = ()
    staff_roles: tuple[str, ...] = ()  # Discord roles or Slack user groups
    staff_channel: str = ""
    api_url: str = ""


class NamedModel(Section):
    provider: Literal["ollama", "openai", "anthropic"]
    name: str
    url: str = ""
    key_env: str = ""


class AgentSettings(Section):
    model: str = "ollama:llama3.1:8b"
    timeout_seconds: Annotated[float, Field(gt=0, le=600)] = 45
    max_waiting: Count = 8
    overrule_reader: bool = False
    full_history: bool = False
    greet_outings: bool = False
    rehearse: bool = False  # every message but a yes goes to the model, unaided
    guest_tools: Path | None = None
    staff_tools: Path | None = None
    tool_timeout_seconds: Annotated[float, Field(gt=0, le=600)] = 10
    encoder_folder: Path | None = None  # holds the sentence encoder, in place of a download


class WeatherSettings(Section):
    url: str = "https://api.met.no/weatherapi/locationforecast/2.0/compact"
    contact: str = ""


class OperatingSettings(Section):
    messages_per_minute: Count = 60
    conversation_days: Count = 30
    health_port: Annotated[int, Field(gt=0, lt=65536)] | None = None
    health_host: str = "127.0.0.1"


class Config(House):
    discord: PlatformSettings = PlatformSettings()
    slack: PlatformSettings = PlatformSettings()
    agent: AgentSettings = AgentSettings()
    models: dict[Name, NamedModel] = Field(default_factory=dict)
    weather: WeatherSettings = WeatherSettings()
    operating: OperatingSettings = OperatingSettings()

    @model_validator(mode="after")
    def _locale_exists(self) -> Self:
        try:
            Locale.parse(self.venue.locale.replace("-", "_"))
        except (UnknownLocaleError, ValueError):
            raise ValueError(f'venue.locale: {self.venue.locale!r} is not like "en_GB"') from None
        return self


def load(path: Path) -> Config:
    try:
        text = path.read_text(encoding="utf-8-sig")
        config = Config.model_validate(tomllib.loads(text))
    except OSError as error:
        raise SetupError(f"{path}: {error.strerror}. `maitred init` writes a config.") from None
    except UnicodeDecodeError:
        raise SetupError(f"{path} is not UTF-8 text. Save it again as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        raise SetupError(f"{path} is not valid TOML: {error}{_line(text, error)}") from None
    except ValidationError as error:
        # A list whose entries all failed is also "too short", which would only mislead.
        errors = [e for e in error.errors() if e["type"] != "too_short" or not e["input"]]
        raise SetupError(
            "\n".join(f"{path}: {_explain(e)}" for e in errors or error.errors())
        ) from None
    return _beside(path.parent, config)


def _beside(folder: Path, config: Config) -> Config:
    """Files are named relative to the config, not to wherever the bot was started."""
    found = {key: folder / value for key, value in config.agent if isinstance(value, Path)}
    files = dict.fromkeys(document.file for document in config.venue.documents)
    documents = tuple(read_document(folder, file) for file in files)
    agent = config.agent.model_copy(update=found)
    venue = config.venue.model_copy(update={"documents": documents})
    return config.model_copy(update={"agent": agent, "venue": venue})


def _line(text: str, error: tomllib.TOMLDecodeError) -> str:
    """The line at fault, escaped, since the cause is often a curly quote or an odd space."""
    found = re.search(r"at line (\d+)", str(error))
    return "\n  " + ascii(text.split("\n")[int(found[1]) - 1].strip(" ")[:100]) if found else ""


def _explain(error: ErrorDetails) -> str:
    key = "".join(f"[{p + 1}]" if isinstance(p, int) else f".{p}" for p in error["loc"])[1:]
    cause = error["msg"].removeprefix("Value error, ")
    if error["type"] == "missing":
        return f"{key} is missing"
    if error["type"] == "extra_forbidden":
        close = difflib.get_close_matches(str(error["loc"][-1]), keys(Config), n=1)
        return f"{key} is not a setting" + (f" here. Did you mean {close[0]}?" if close else "")
    if not isinstance(error["input"], dict):
        cause += f" (found {error['input']!r})"
    return f"{key}: {cause}" if key else cause


def keys(kind: Any) -> set[str]:
    if isinstance(kind, type) and issubclass(kind, BaseModel):
        fields = kind.model_fields.items()
        return {key for n, f in fields for key in (f.alias or n, *keys(f.annotation))}
    return {key for inner in get_args(kind) for key in keys(inner)}
