"""Getting the encoder: from the owner's folder, from the hub's cache, or else from the hub."""

import hashlib
import logging
import os
from pathlib import Path
from typing import Any

import huggingface_hub as hub
from huggingface_hub import constants
from huggingface_hub.utils.tqdm import tqdm

from bot import errors
from bot.errors import SetupError
from graphs.reader.encoder import Encoder

log = logging.getLogger(__name__)

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
# The reader's heads and thresholds are fitted to these very files, so no others will do.
CHECKSUMS = {
    "onnx/model_quantized.onnx": "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
    "tokenizer.json": "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
}


class WrongChecksum(Exception):
    """The hub sent something other than the file that we know."""


class _ProgressBar(tqdm):
    """Shown in a service's log too, where the wait would otherwise look like a hang."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options | {"disable": False})  # type: ignore[no-untyped-call]


def load_encoder(folder: Path | None = None) -> Encoder | None:
    """Blocks. A wrong `folder` is the owner's to mend; a hub that fails is not, so gives None."""
    if folder:
        return Encoder(*(_in_folder(folder, name) for name in CHECKSUMS))
    try:
        files = [_cached(name) or _download(name) for name in CHECKSUMS]
    except Exception as error:  # the client raises its own, its transport's and the disk's
        log.warning(
            "The sentence encoder (%s) could not be downloaded: %s. Until a start that can fetch"
            " it, I understand less. Or name a folder that holds it, as agent.encoder_folder.",
            REPOSITORY,
            "its checksum is wrong" if isinstance(error, WrongChecksum) else errors.kind(error),
        )
        return None
    return Encoder(*files)


def _in_folder(folder: Path, name: str) -> Path:
    """Laid out as on the hub, or side by side, as a browser saves them."""
    fix = f"Save it there from https://huggingface.co/{REPOSITORY}/resolve/{REVISION}/{name}"
    paths = [folder / name, folder / Path(name).name]
    try:
        found = next(filter(Path.is_file, paths), None)
        if not found:
            raise SetupError(f"agent.encoder_folder: {folder} has no {Path(name).name}. {fix}")
        if not _is_intact(found, name):
            raise SetupError(f"agent.encoder_folder: {found} has the wrong checksum. {fix}")
    except OSError as error:
        raise SetupError(f"agent.encoder_folder: {error.filename}: {error.strerror}.") from None
    return found


def _cached(name: str) -> Path | None:
    found = hub.try_to_load_from_cache(REPOSITORY, name, revision=REVISION)
    return Path(found) if isinstance(found, str) and _is_intact(Path(found), name) else None


def _download(name: str) -> Path:
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"  # for the client's native part
    constants.HF_HUB_DISABLE_TELEMETRY = True
    logging.getLogger("huggingface_hub").setLevel(logging.CRITICAL)  # we report a failure, once
    # Asked once first, because a download retries a hub that is down for half a minute.
    url = hub.hf_hub_url(REPOSITORY, name, revision=REVISION)
    hub.get_hf_file_metadata(url, token=False, timeout=constants.HF_HUB_ETAG_TIMEOUT)
    found = hub.hf_hub_download(
        REPOSITORY,
        name,
        revision=REVISION,
        token=False,
        force_download=True,  # whatever the cache holds is corrupt
        tqdm_class=_ProgressBar,
    )
    if not _is_intact(Path(found), name):
        Path(found).unlink()  # else the cache would keep it in place of a later, better download
        raise WrongChecksum
    return Path(found)


def _is_intact(path: Path, name: str) -> bool:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest() == CHECKSUMS[name]
