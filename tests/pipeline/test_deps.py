"""Each stage's `deps` list all the project code that it imports, and no other."""

from pathlib import Path

import grimp
import pytest
import yaml

ROOT = Path(__file__).parents[2]
PARAMS = yaml.safe_load((ROOT / "params.yaml").read_bytes())
IMPORTS = grimp.build_graph("stages", "tropeline", exclude_type_checking_imports=True, cache_dir=None)


def stages():
    for name, stage in yaml.safe_load((ROOT / "dvc.yaml").read_bytes())["stages"].items():
        if name.startswith("train_"):
            for key, entry in PARAMS[name].items():
                deps = [dep.replace("${item.model}", entry["model"]) for dep in stage["do"]["deps"]]
                model = f"tropeline.{name.removeprefix('train_')}.models.{entry['model']}"
                yield pytest.param([f"stages.{name}", model], deps, id=f"{name}@{key}")
        else:
            yield pytest.param([f"stages.{name}"], stage.get("do", stage)["deps"], id=name)


def imported_files(modules):
    found, waiting = set(), list(modules)
    while waiting:
        if (module := waiting.pop()) and module not in found:
            found.add(module)
            waiting += [module.rpartition(".")[0], *IMPORTS.find_modules_directly_imported_by(module)]
    paths = [ROOT / module.replace(".", "/") for module in found]
    return {path / "__init__.py" if path.is_dir() else path.with_suffix(".py") for path in paths}


def listed_files(deps):
    paths = [ROOT / dep for dep in deps if dep.startswith(("stages", "tropeline"))]
    return {file for path in paths for file in ([path] if path.suffix == ".py" else path.rglob("*.py"))}


@pytest.mark.parametrize(("modules", "deps"), list(stages()))
def test_deps_are_the_imports(modules, deps):
    imported, listed = imported_files(modules), listed_files(deps)
    assert imported <= listed
    # A task's models share one list of deps, and all stages share `core`.
    if len(modules) > 1:
        siblings = IMPORTS.find_children(modules[1].rpartition(".")[0])
        imported = imported_files([*modules, *siblings])
    run_not_imported = "tropeline/characters/neuralcoref/worker.py"
    assert listed <= imported | listed_files(["tropeline/core", run_not_imported])


def test_imports_run_one_way():
    layers = [
        {"stages"},
        {"tropeline.cli"},
        {"tropeline.commands"},
        {"tropeline.report"},
        {"tropeline.evaluation"},
        {"tropeline.tropes", "tropeline.order"},
        {"tropeline.features"},
        {"tropeline.characters"},
        {"tropeline.sources", "tropeline.training"},
        {"tropeline.text", "tropeline.hardware", "tropeline.hub", "tropeline.work"},
        {"tropeline.core"},
    ]
    assert IMPORTS.find_illegal_dependencies_for_layers(layers) == set()
