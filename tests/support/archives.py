"""Zips for tests to hand in."""

import io
import zipfile


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    """The bytes of a zip of `{name: content}`, where a content that is a dict is a zip in turn."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in files.items():
            data = zipped(data) if isinstance(data, dict) else data
            archive.writestr(zipfile.ZipInfo(name, (2026, 3, 2, 9, 0, 0)), data, compression, 1)
    return content.getvalue()
