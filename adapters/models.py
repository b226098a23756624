"""Language models, by provider. A provider's library is imported only when it is first used."""

import os
from contextlib import suppress
from dataclasses import dataclass
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from bot.config import Config, NamedModel
from bot.errors import SetupError
from bot.wording import model_text

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel

KEYS = {"openai": "OPENAI_API_KEY", "anthropic": "ANTHROPIC_API_KEY"}
LOCAL_TOKENS = 300  # a few calls or a short answer; a small model that rambles is cut off
CONTEXT_TOKENS = 8192  # past its context, 4,096 by default, Ollama silently drops messages
HOSTED_TOKENS = 2000  # a hosted model's hidden reasoning counts too


@dataclass(frozen=True)
class ProviderModel:
    label: str
    settings: NamedModel

    @property
    def is_ollama(self) -> bool:
        return self.settings.provider == "ollama"

    def connect(self) -> "BaseChatModel":
        provider, name, url = self.settings.provider, self.settings.name, self.settings.url
        if self.is_ollama:
            from langchain_ollama import ChatOllama

            return ChatOllama(
                model=name,
                base_url=url or None,
                temperature=0,
                reasoning=False,
                num_predict=LOCAL_TOKENS,
                num_ctx=CONTEXT_TOKENS,
                keep_alive=-1,  # unloading would forget the prompt's start, which is slow to read
            )
        options: dict[str, Any] = {"model": name, "max_retries": 0, "max_tokens": HOSTED_TOKENS}
        options["api_key"] = os.environ.get(self.key_env) or "unused"
        if url:
            options |= {"base_url": url, "temperature": 0}
        if provider == "anthropic":
            from langchain_anthropic import ChatAnthropic

            return ChatAnthropic(**options)
        from langchain_openai import ChatOpenAI

        # Compatible servers know the limit only by its older name.
        return ChatOpenAI(**options, extra_body={"max_tokens": HOSTED_TOKENS} if url else None)

    def knock(self) -> None:
        if self.is_ollama:
            import httpx
            import ollama

            client = ollama.Client(self.settings.url or None, timeout=1)
            with client, suppress(httpx.TimeoutException):  # busy, perhaps
                client.show(self.settings.name)

    @property
    def key_env(self) -> str:
        """A provider's usual key is never sent to another server."""
        usual = "" if self.settings.url else KEYS.get(self.settings.provider, "")
        return self.settings.key_env or usual

    def advice(self, error: Exception) -> str:
        """What the owner can do about a failed call. The error's text may quote a guest."""
        status: int | None = getattr(error, "status_code", None)
        kind, name = type(error).__name__, self.settings.name
        if self.is_ollama:
            if status == 404:
                return model_text.not_pulled(name)
            if "does not support tools" in str(error):
                return model_text.no_tool_support(name)
            if "Connect" in kind:
                return model_text.no_ollama(name)
        if status in (401, 403):
            return model_text.key_refused(self.label, self.key_env)
        return model_text.model_failed(self.label, f"HTTP {status}" if status else kind)


def find_model(house: Config, label: str) -> ProviderModel | None:
    """The model that `--model` or `/host model` names, or None for "none"."""
    if label == "none":
        return None
    provider, _, name = label.partition(":")
    if label in house.models:
        settings = house.models[label]
    elif name and provider in ("ollama", *KEYS):
        settings = NamedModel.model_validate({"provider": provider, "name": name})
    else:
        raise SetupError(model_text.unknown_model(label, house.models))
    model = ProviderModel(label, settings)
    if not find_spec(f"langchain_{settings.provider}"):
        raise SetupError(model_text.missing_extra(label, settings.provider))
    if settings.provider in KEYS and model.key_env and not os.environ.get(model.key_env):
        raise SetupError(model_text.missing_key(label, model.key_env))
    return model
