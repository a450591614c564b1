"""Static files: named by a digest of their contents, compressed once, cached for ever."""

import hashlib
import shutil
import tempfile
from pathlib import Path

import django
from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from servestatic.compress import Compressor


def digest(root: Path) -> str:
    """Changes whenever a static file does. Open tables reload when they see a new one."""
    whole = hashlib.sha256(django.__version__.encode())
    for package in ("cooprules", "content", "games"):
        for path in sorted((root / package).glob("**/static/**/*.*")):
            if path.is_file():
                whole.update(path.relative_to(root).as_posix().encode() + path.read_bytes())
    return whole.hexdigest()[:10]


def collected() -> Path:
    """The folder to serve, made on this version's first start."""
    folder: Path = settings.DATA_DIR / "static" / settings.BUILD
    if folder.exists():
        return folder
    folder.parent.mkdir(exist_ok=True)
    draft = Path(tempfile.mkdtemp(dir=folder.parent))
    compressor = Compressor(quiet=True, use_brotli=False, use_zstd=False)
    for finder in get_finders():
        for name, storage in finder.list([]):
            copy = draft / name
            if not copy.exists():
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(storage.path(name), copy)
                if compressor.should_compress(name):
                    compressor.compress(str(copy))
    try:
        draft.rename(folder)
    except OSError:  # Another worker got there first.
        shutil.rmtree(draft)
    return folder
