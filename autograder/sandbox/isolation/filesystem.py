"""Builds the only files that a student's code can see: Python and its libraries, read-only."""

import os
import site
import sys
import sysconfig
from collections.abc import Sequence
from pathlib import Path

import workings
from workings.autograder.sandbox.isolation import system_calls

SCRATCH = "/workings-scratch"
# The new root is built here. Any folder would do, as it is covered only in this mount namespace.
_STAGE = Path("/tmp")
_SYSTEM = [
    "/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/usr/share/zoneinfo", "/etc/ld.so.cache",
    "/dev/null", "/dev/zero", "/dev/random", "/dev/urandom",
]  # fmt: skip


def libraries() -> set[Path]:
    """The folders that Python needs.

    A whole prefix may be a home folder, and sys.path may hold a checkout, so neither is included.
    """
    folders = [*_SYSTEM, f"{sys.base_prefix}/lib", *site.getsitepackages()]
    folders += [sysconfig.get_path("stdlib"), sysconfig.get_config_var("DESTSHARED")]
    if site.ENABLE_USER_SITE:
        folders.append(site.getusersitepackages())
    present = [Path(folder) for folder in folders if folder and Path(folder).exists()]
    return {*present, *(path.resolve() for path in present)}


def with_our_package(private: Sequence[Path]) -> list[Path]:
    """Adds this package to the private paths, as it holds the problem sets and their model answers."""
    return [*private, Path(workings.__file__).resolve().parent]


def _to_cover(shown: set[Path], private: Sequence[Path]) -> dict[Path, Path]:
    """Each place where something private would show inside a library, and what it is."""
    return {
        library / secret.relative_to(library.resolve()): secret
        for library in shown
        for secret in private
        if secret.is_relative_to(library.resolve())
    }


def enter_bare_root(private: Sequence[Path]) -> None:
    """Call this in a mount namespace of the process's own. `private` holds resolved paths."""
    system_calls.call("mount", None, "/", None, system_calls.RECURSIVE | system_calls.PRIVATE, None)
    shown = libraries()
    covered = _to_cover(shown, with_our_package(private))
    if absent := [secret for secret in covered.values() if not secret.exists()]:
        raise OSError(f"{absent[0]} cannot be hidden before it exists")
    # The sources are opened first, as mounting the new root may hide them.
    sources = {path: os.open(path, os.O_PATH) for path in shown - set(covered)}
    folders = {path for path in shown if path.is_dir()}
    os.umask(0o022)
    system_calls.mount_memory(str(_STAGE), "mode=755")
    # Outer paths are mounted first, so that a library inside a hidden home folder is visible again.
    for path in sorted(shown | set(covered)):
        target = _STAGE / path.relative_to("/")
        if path in sources:
            _show(sources[path], target, path in folders)
        elif target.is_dir():
            system_calls.mount_memory(str(target), "mode=755")
        elif target.exists():
            system_calls.call("mount", os.devnull, str(target), None, system_calls.BIND, None)
    for source in sources.values():
        os.close(source)
    (_STAGE / SCRATCH.lstrip("/")).mkdir()
    system_calls.make_read_only(str(_STAGE))
    system_calls.replace_root(str(_STAGE))


def _show(source: int, target: Path, is_folder: bool) -> None:
    if os.path.lexists(target):
        # It is already visible, inside a folder that was mounted earlier.
        return
    target.parent.mkdir(parents=True, exist_ok=True)
    if is_folder:
        target.mkdir()
    else:
        target.touch()
    system_calls.call(
        "mount",
        f"/proc/self/fd/{source}",
        str(target),
        None,
        system_calls.BIND | system_calls.RECURSIVE,
        None,
    )
