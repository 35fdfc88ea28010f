"""Letting `own_paths` see each path that Python is about to use, whichever library gives it."""

import builtins
import errno
import io
import os
import shutil
import sys
from collections.abc import Callable
from enum import Enum, auto
from functools import update_wrapper
from typing import Any


class Use(Enum):
    READ = auto()
    MAKE = auto()
    LOOK = auto()  # whether it exists, and what it is
    LIST = auto()
    ENTER = auto()
    CHANGE = auto()  # or remove


IN_OS = {
    Use.MAKE: "mkdir",
    Use.LOOK: "stat access",
    Use.LIST: "listdir scandir",
    Use.ENTER: "chdir",
    Use.CHANGE: "lstat chmod utime remove unlink rmdir",
}
WRITING_FLAGS = os.O_WRONLY | os.O_RDWR | os.O_CREAT
access, listdir, mkdir, scandir = os.access, os.listdir, os.mkdir, os.scandir  # as they were


class Redirected:
    """Unlike a function, and like what it replaces, it does not become a method in a class."""

    find: Callable[[Any, Use], Any] = staticmethod(lambda path, use: path)

    def __init__(self, function: Callable[..., Any], *uses: Use | Callable[..., Use]) -> None:
        self._function, self._uses = function, uses
        update_wrapper(self, function)

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        if not (kwargs and any(name.endswith("dir_fd") and kwargs[name] for name in kwargs)):
            paths = [
                Redirected.find(path, use if isinstance(use, Use) else use(*args, **kwargs))
                for path, use in zip(args, self._uses, strict=False)
            ]
            args = (*paths, *args[len(paths) :])
        return self._function(*args, **kwargs)

    def __reduce__(self) -> str:
        return self._function.__name__

    def __repr__(self) -> str:
        return repr(self._function)


def redirect_file_calls() -> None:
    """Before NumPy and IPython are imported, since each keeps its own reference to `open`."""
    builtins.open = io.open = _replace(io, "open", _use_by_mode)
    _replace(os, "open", _use_by_flags)
    for use, names in IN_OS.items():
        for name in names.split():
            _replace(os, name, use)
    for name in ("exists", "isdir", "isfile"):  # on Windows these do not go through os.stat
        if sys.platform == "win32":
            _replace(os.path, name, Use.LOOK)
    for name in ("rename", "replace"):
        setattr(os, name, _or_by_copying(getattr(os, name)))
        _replace(os, name, Use.READ, Use.MAKE)


def _replace(module: Any, name: str, *uses: Use | Callable[..., Use]) -> Any:
    original = getattr(module, name)
    replacement = Redirected(original, *uses)
    replacement.__module__ = module.__name__  # where pickle looks for it
    for able in (os.supports_dir_fd, os.supports_fd, os.supports_follow_symlinks):
        if original in able:
            able.add(replacement)
    setattr(module, name, replacement)
    return replacement


def _use_by_mode(path: Any, mode: Any = "r", *args: Any, **kwargs: Any) -> Use:
    return Use.READ if "r" in str(mode) else Use.MAKE


def _use_by_flags(path: Any, flags: int = 0, *args: Any, **kwargs: Any) -> Use:
    return Use.MAKE if flags & WRITING_FLAGS else Use.READ


def _or_by_copying(rename: Callable[..., None]) -> Callable[..., None]:
    """Before Linux 5.19 the sandbox takes any two folders for different disks."""

    def move(src: Any, dst: Any, **kwargs: Any) -> None:
        try:
            rename(src, dst, **kwargs)
        except OSError as error:
            if error.errno != errno.EXDEV or kwargs:
                raise
            if os.path.isdir(src):  # noqa: PTH112
                shutil.copytree(src, dst, symlinks=True)
                shutil.rmtree(src)
            else:
                shutil.copy2(src, dst, follow_symlinks=False)
                os.remove(src)  # noqa: PTH107

    return update_wrapper(move, rename)
