"""Promotes trained `best` models into the package, each with its metrics.

python -m tools.ship models/cpu/tropes/best [models/cpu/order/best]
"""

import shutil
import sys
from pathlib import Path

from tropeline.core.errors import TropelineError
from tropeline.training.model import PARTS, opening

PACKAGE = Path("tropeline")
MOST_BYTES = 60_000_000  # for all shipped models together


def ship(folder: Path) -> None:
    *_, profile, task, row = folder.resolve().parts
    with opening(folder) as saved:
        if saved.run["settings"]["model"] != "best":
            raise TropelineError(f"{folder} is not a `best` model.")
    target = PACKAGE / task / "weights"
    files = {name: folder / name for name in ("config.json", *PARTS)}
    files["metrics.json"] = Path("metrics", profile, task, f"{row}.json")
    others = [path for path in PACKAGE.glob("**/weights/*") if path.parent != target]
    if (size := sum(path.stat().st_size for path in [*others, *files.values()])) > MOST_BYTES:
        raise TropelineError(
            f"The shipped models would take {size:,} bytes, and the limit is {MOST_BYTES:,}."
        )
    target.mkdir(exist_ok=True)
    for name, path in files.items():
        shutil.copyfile(path, target / name)
    print(f"Shipped {folder}; all models now take {size / 1e6:.1f} MB. Update its card, {target}/README.md.")


if __name__ == "__main__":
    try:
        for argument in sys.argv[1:] or sys.exit(__doc__):
            ship(Path(argument))
    except (TropelineError, OSError) as error:
        sys.exit(f"Error: {error}")
