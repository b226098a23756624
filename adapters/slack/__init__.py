"""Slack, through Bolt over Socket Mode."""

from adapters.slack.app_manifest import manifest
from adapters.slack.platform import Slack

__all__ = ["Slack", "manifest"]
