"""Shared fixtures. Tests must not modify the session-scoped data and lakes."""

import contextlib
import json
import os
import shutil
import tempfile
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from types import SimpleNamespace

import pytest
from filelock import FileLock
from hypothesis import settings

from cleansheet.simulation import write_league
from support.cluster_servers import Cluster, build_isolation_command, configure_object_store, start_object_store
from support.harness import (
    ODD_NAMES,
    build_lake,
    find_free_port,
    get_samples_directory,
    read_json,
    read_marts,
    run_program,
)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _isolate_state_directory(tmp_path_factory):
    """Keep the records of output files out of the user's state directory."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))
        yield


@pytest.fixture(scope="session")
def create_once(tmp_path_factory, worker_id):
    """Return `create(name, populate)`, which calls `populate(directory)` once for all parallel workers.

    Set CLEANSHEET_TEST_CACHE to a directory to keep the results between runs. Empty it after changing the build.
    """
    run_directory = tmp_path_factory.getbasetemp()
    default_root = (run_directory if worker_id == "master" else run_directory.parent) / "shared"
    root = Path(os.environ.get("CLEANSHEET_TEST_CACHE") or default_root)

    def create(name, populate):
        directory, marker = root / name, root / f"{name}.complete"
        with FileLock(root / f"{name}.lock"):
            if not marker.exists():
                shutil.rmtree(directory, ignore_errors=True)
                directory.mkdir(parents=True)
                populate(directory)
                marker.touch()
        return directory

    return create


@pytest.fixture(scope="session")
def sample(create_once):
    """Return a function that unpacks a real data archive, such as "statsbomb-whole", and returns its directory."""

    def unpack(name):
        archive = get_samples_directory() / f"{name}.tar.xz"
        directory = create_once(f"sample-{name}", partial(shutil.unpack_archive, archive))
        return directory / name if (directory / name).is_dir() else directory

    return unpack


@pytest.fixture(scope="session")
def full_lake(sample, create_once):
    """The lake of `statsbomb-whole` (382 complete matches), built by plain `dbt build`."""

    def build_with_dbt(home):
        paths = {"DBT_TARGET_PATH": home / "target", "DBT_LOG_PATH": home / "logs"}
        run_program("dbt", "build", CLEANSHEET_DATA=sample("statsbomb-whole"), CLEANSHEET_HOME=home, **paths)

    return create_once("whole", build_with_dbt)


@pytest.fixture(scope="session")
def shots_lake(sample, create_once):
    """The lake of `statsbomb-shots` (1,392 matches), scored out of fold by trained models."""
    return create_once("shots", lambda home: build_lake(sample("statsbomb-shots"), home, "--model-source", "trained"))


@pytest.fixture(scope="session")
def simulated_lake(create_once):
    """The lake that `cleansheet build` creates with no input."""
    return create_once("simulated", lambda directory: run_program("cleansheet", "build", cwd=directory)) / "lake"


@pytest.fixture(scope="session")
def baseline_build(create_once):
    """Three simulated matches in `data`, and an undisturbed build of them in `home`, whose rows are `marts`."""

    def build_three_matches(directory):
        write_league(directory / "l'équipe [1]", clubs=2, rounds=2)
        build_lake(directory / "l'équipe [1]", directory / "lake")

    directory = create_once("baseline", build_three_matches)
    home = directory / "lake"
    return SimpleNamespace(data=directory / "l'équipe [1]", home=home, marts=read_marts(home))


@pytest.fixture
def small_league(tmp_path):
    """Fifteen simulated matches in StatsBomb's format, which a test may modify."""
    write_league(tmp_path / "data", clubs=4, rounds=2)
    return tmp_path / "data"


@pytest.fixture(scope="session")
def odd_names_lake(create_once):
    """A small league whose three busiest keepers have names that look like markup, a formula and TeX."""

    def build_renamed_league(directory):
        data = directory / "data"
        keepers = sorted(write_league(data, clubs=4, rounds=2).keepers, key=lambda keeper: -keeper.matches)
        for file in data.rglob("*.json"):
            content = json.dumps(read_json(file))
            for keeper, name in zip(keepers, ODD_NAMES, strict=False):
                for spelling in filter(None, (keeper.name, keeper.nickname)):
                    content = content.replace(json.dumps(spelling), json.dumps(name))
            file.write_text(content, encoding="utf-8")
        build_lake(data, directory / "lake")

    return create_once("odd-names", build_renamed_league) / "lake"


@pytest.fixture(scope="module")
def bucket(tmp_path_factory):
    """A real object store, with the environment configured to use it."""
    port = find_free_port()
    with pytest.MonkeyPatch.context() as patch:
        configure_object_store(patch, port)
        with start_object_store(tmp_path_factory.mktemp("store"), port) as bucket:
            yield bucket


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """A real Dask scheduler and two workers, which cannot see the tests' files."""
    with contextlib.ExitStack() as stack:
        cluster = Cluster(Path(stack.enter_context(tempfile.TemporaryDirectory())), stack)
        for name in ("first", "second"):
            stack.enter_context(cluster.start_worker(name, build_isolation_command(tmp_path_factory.getbasetemp())))
        yield cluster


class _GaitModule(pytest.Module):
    """A test module that is skipped without the gait extra, except in CI."""

    def collect(self):
        if not os.environ.get("CI") and not all(map(find_spec, ("torch", "transformers", "cv2", "av"))):
            pytest.skip("the gait extra is not installed: pip install '.[gait]'", allow_module_level=True)
        return super().collect()


def pytest_pycollect_makemodule(module_path, parent):
    return _GaitModule.from_parent(parent, path=module_path) if module_path.parent.name == "gait" else None
