"""Fixtures for the tests of platforms' files."""

import io
import zipfile

import pytest


def _zipped(files, compression=zipfile.ZIP_DEFLATED):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in files.items():
            data = _zipped(data) if isinstance(data, dict) else data
            archive.writestr(zipfile.ZipInfo(name, (2026, 3, 2, 9, 0, 0)), data, compression, 1)
    return content.getvalue()


@pytest.fixture(scope="session")
def zipped():
    """The bytes of a zip of `{name: content}`, where a content that is a dict is a zip in turn."""
    return _zipped


@pytest.fixture(params=["folder", "zip"])
def download(request, tmp_path):
    """Saves `{name: content}` as a folder or as a zip, and gives its path."""

    def save(files):
        if request.param == "zip":
            (tmp_path / "download.zip").write_bytes(_zipped(files))
            return tmp_path / "download.zip"
        for name, data in files.items():
            path = tmp_path / "download" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(_zipped(data) if isinstance(data, dict) else data)
        return tmp_path / "download"

    return save
