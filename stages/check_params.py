"""Checks all of params.yaml, so that a slip in the last stage's params stops the first stage."""

import importlib
import pkgutil
import sys

import stages
from stages.declared import definitions
from stages.project import PARAMS, checked, params
from tropeline.core.errors import TropelineError
from tropeline.core.settings import Seed


def check() -> None:
    profile, profiles = params().get("profile", ""), params().get("profiles", {})
    if profile not in profiles:
        raise TropelineError(f"{PARAMS}: profile: {profile!r} is none of {', '.join(profiles)}")
    checked(Seed, params().get("seed"), "seed")
    for name in ("train_tropes", "train_order"):
        checked(dict[str, object], params().get(name), name)

    written = {*params(), *(f"profiles.${{profile}}.{name}" for name in profiles[profile])}
    if unused := written - {"profile", "profiles"} - tracked_sections():
        raise TropelineError(f"{PARAMS}: {min(unused).replace('${profile}', profile)}: no such param")

    for stage in pkgutil.iter_modules(stages.__path__):
        if settings := getattr(importlib.import_module(f"stages.{stage.name}"), "settings", None):
            settings()


def tracked_sections() -> set[str]:
    """Those that dvc.yaml lists. Changing any other would rerun nothing."""
    keys = (key for stage in definitions().values() for key in stage.get("params", []))
    return {key if key.startswith("profiles.") else key.partition(".")[0] for key in keys}


if __name__ == "__main__":
    try:
        check()
    except TropelineError as error:
        sys.exit(f"Error: {error}")
