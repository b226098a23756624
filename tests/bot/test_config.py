import re
import tomllib

import pytest

from bot import config
from bot.errors import SetupError
from tests.support.restaurant import VENUES

BISTRO = (VENUES / "bistro.toml").read_text(encoding="utf-8")


@pytest.fixture
def load(tmp_path):
    def load(text, encoding="utf-8"):
        (tmp_path / "config.toml").write_bytes(text.encode(encoding))
        return config.load(tmp_path / "config.toml")

    return load


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("Europe/London", "Europe/Londn", "venue.timezone: invalid timezone: Europe/Londn"),
        ("Europe/London", "Europe", "venue.timezone"),
        ('"en_GB"', '"british"', "venue.locale"),
        (
            "max_party",
            "max_partty",
            "venue.max_partty is not a setting here. Did you mean max_party?",
        ),
        ("seats = 2", "seats = 0", "tables[2].seats: Input should be greater than 0"),
        ("seats = 2", "seats = true", "tables[2].seats"),
        ("seats = 2", "", "tables[2].seats is missing"),
        ("seats = 2", "seats = 2\nmin_party = 3", "tables[2]: min_party is more than seats"),
        ('"T1"', '"t3"', "2 tables are named 't3'"),
        ('"21:30"', '"9.30pm"', "shifts[1].last_seating: write it on the 24-hour clock"),
        ('"21:30"', "9", "shifts[1].last_seating: write it on the 24-hour clock"),
        ('"tue"', '"tus"', "shifts[1].days[1]"),
        ("seats = 4", 'seats = 4\n[[joins]]\ntables = ["T1", "T9"]', "no table named 'T9'"),
    ],
)
def test_a_mistake_names_the_key_and_the_cause(load, right, wrong, message):
    with pytest.raises(SetupError, match=re.escape(message)) as raised:
        load(BISTRO.replace(right, wrong))
    assert len(str(raised.value).splitlines()) == 1


@pytest.mark.parametrize(("typed", "shown"), [('\xa0"Dinner"', r"\xa0"), ("“Dinner”", r"\u201c")])
def test_a_character_that_looks_right_is_shown_for_what_it_is(load, typed, shown):
    with pytest.raises(SetupError, match=f"(?s)line 11.*{re.escape(shown)}"):
        load(BISTRO.replace('"Dinner"', typed))


def test_a_file_as_windows_saves_it_reads_the_same(load):
    assert load(BISTRO.replace("\n", "\r\n"), "utf-8-sig") == load(BISTRO)


def test_another_encoding_is_named_as_the_cause(load):
    with pytest.raises(SetupError, match="UTF-8"):
        load(BISTRO, "utf-16")


def test_usual_spellings_read_the_same(load):
    loose = BISTRO.replace('"tue"', '"Tuesday"').replace('"18:00"', "18:00:00")
    assert load(loose) == load(BISTRO)


def test_a_missing_file_points_to_init(tmp_path):
    with pytest.raises(SetupError, match="maitred init"):
        config.load(tmp_path / "absent.toml")


def test_the_example_shows_every_key():
    example = config.EXAMPLE.read_text(encoding="utf-8")
    shown = set(re.findall(r"(\w+) = ", example)) | set(re.findall(r"\[(\w+)[\].]", example))
    assert config.keys(config.Config) - shown == set()


def test_the_examples_commented_keys_work_when_uncommented():
    example = config.EXAMPLE.read_text(encoding="utf-8")
    house = config.Config.model_validate(
        tomllib.loads(re.sub(r"(?m)^# (\[|\w+ = )", r"\1", example))
    )
    assert house.special_days[1].shifts[0].name == "Réveillon"
    assert house.models["studio"].provider == "openai"
