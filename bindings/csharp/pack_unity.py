#!/usr/bin/env python3
"""Puts the Unity package together, as PLUGINS/unity and as a tarball beside it."""

import argparse
import gzip
import io
import json
import shutil
import sys
import tarfile
from pathlib import Path, PurePosixPath

import unity_meta

_HERE = Path(__file__).resolve().parent

# The bytes of each file, by its path in the package.
Files = dict[PurePosixPath, bytes]


class PackError(Exception):
    """Its message is for the user."""


def _read_folder(folder: Path, prefix: str = "") -> Files:
    return {
        PurePosixPath(prefix, *path.relative_to(folder).parts): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file() and not path.name.startswith(".") and path.suffix != ".meta"
    }


def _read_plugins(plugins: Path) -> Files:
    files: Files = {}
    for platform, plugin in unity_meta.PLUGINS.items():
        dist = plugins / platform / "dist"
        # Configuring a platform already leaves its licenses there.
        if all(path.name == "licenses" for path in dist.glob("*")):
            continue
        licenses = _read_folder(dist / "licenses", f"Licenses~/{platform}")
        if not (dist / plugin.library).is_file() or not licenses:
            raise PackError(
                f"{dist} needs {plugin.library} and licenses/; build it again, or remove it"
            )
        files[PurePosixPath("Plugins", platform, plugin.library)] = (
            dist / plugin.library
        ).read_bytes()
        files |= licenses
    if not files:
        platforms = ", ".join(unity_meta.PLUGINS)
        raise PackError(f"{plugins} has no PLATFORM/dist; build one of {platforms}")
    return files


def _metas_for(files: Files) -> Files:
    folders = {folder for path in files for folder in path.parents if folder.name}
    return {
        path.with_name(path.name + ".meta"): unity_meta.text(path, path in folders).encode()
        for path in folders | files.keys()
        if unity_meta.is_needed(path)
    }


def _write_folder(files: Files, folder: Path) -> None:
    """Replaces all that is there but the files of git, since it may be a repository."""
    for old in folder.glob("*"):
        if old.name.startswith(".git"):
            continue
        if old.is_dir():
            shutil.rmtree(old)
        else:
            old.unlink()
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)


def _tarball_of(files: Files) -> bytes:
    """It has no time and no owner, so the same files give the same bytes."""
    archive = io.BytesIO()
    with tarfile.open(fileobj=archive, mode="w", format=tarfile.USTAR_FORMAT) as tar:
        for path, content in sorted(files.items()):
            entry = tarfile.TarInfo(f"package/{path}")
            entry.size = len(content)
            tar.addfile(entry, io.BytesIO(content))
    return gzip.compress(archive.getvalue(), mtime=0)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("plugins", type=Path, help="the folder that has each PLATFORM/dist")
    plugins: Path = parser.parse_args().plugins
    try:
        files = _read_folder(_HERE / "package") | _read_plugins(plugins)
        files[PurePosixPath("LICENSE.md")] = (_HERE.parent.parent / "LICENSE").read_bytes()
        files |= _metas_for(files)
        manifest = json.loads(files[PurePosixPath("package.json")])
        tarball = plugins / f"{manifest['name']}-{manifest['version']}.tgz"
        _write_folder(files, plugins / "unity")
        tarball.write_bytes(_tarball_of(files))
    except (PackError, OSError) as error:
        print(error, file=sys.stderr)
        return 1
    packed = ", ".join(sorted(path.name for path in (plugins / "unity/Licenses~").iterdir()))
    print(f"Made {plugins / 'unity'} and {tarball}, for {packed}.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
