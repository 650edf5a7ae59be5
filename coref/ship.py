"""Puts the trained weights into the package."""

import shutil

from tropeline.characters.builtin.resolver import WEIGHTS

if __name__ == "__main__":
    for name in ("config.json", "model.safetensors"):
        shutil.copyfile(f"data/model/{name}", WEIGHTS / name)
