"""Bytecode that is still good on the next visit, so that Python compiles each module only once."""

import shutil
import sys
import sysconfig
from importlib.machinery import SourceFileLoader
from importlib.util import cache_from_source, source_hash
from inspect import getattr_static
from pathlib import Path

LIBRARY = Path(sysconfig.get_path("stdlib"))
# A .pyc file starts with four bytes of magic, four of flags, and eight that identify its source.
BY_TIME, BY_HASH = (0).to_bytes(4, "little"), (3).to_bytes(4, "little")

_known: set[str] = set()  # the names of modules


def start() -> None:
    """Unzips the standard library if need be, because Python keeps no bytecode for a zip."""
    sys.dont_write_bytecode = False
    archive = Path(next(each for each in sys.path if each.endswith(".zip")))
    sys.path.remove(str(archive))
    if not archive.stat().st_size:  # the browser has kept the unzipped files
        return
    shutil.unpack_archive(archive, LIBRARY)
    for module in list(sys.modules.values()):
        if isinstance(folders := getattr_static(module, "__path__", None), list):
            folders[:] = [each.replace(str(archive), str(LIBRARY)) for each in folders]
    for source in _new_sources():
        if source.startswith(str(archive)):
            source = source.replace(str(archive), str(LIBRARY))
            SourceFileLoader("", source).get_code("")
        _seal(source)
    sys.path_importer_cache.clear()
    archive.write_bytes(b"")


def seal() -> bool:
    """Ties new bytecode to its source's text, and says whether there was any.

    Python ties it to the source's time, which is different on every visit.
    """
    return sum(map(_seal, _new_sources())) > 0


def _new_sources() -> set[str]:
    names = sys.modules.keys() - _known
    _known.update(names)
    # At a plain getattr, a lazy module would load.
    found = [getattr_static(sys.modules[name], "__file__", None) for name in names]
    return {name for name in found if isinstance(name, str) and name.endswith(".py")}


def _seal(name: str) -> bool:
    source, compiled = Path(name), Path(cache_from_source(name))
    try:
        with compiled.open("r+b") as file:
            header = file.read(16)
            if header[4:8] != BY_TIME:
                return False
            about = source.stat()
            stamp = (int(about.st_mtime) % 2**32 + (about.st_size << 32)).to_bytes(8, "little")
            if header[8:] != stamp:  # it was edited after it was imported
                return False
            file.seek(4)
            file.write(BY_HASH + source_hash(source.read_bytes()))
    except OSError:  # it has no bytecode of its own
        return False
    return True
