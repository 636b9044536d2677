"""Fixtures for the tests of platforms' files."""

import archives
import pytest


@pytest.fixture(scope="session")
def zipped():
    return archives.zipped


@pytest.fixture(params=["folder", "zip"])
def download(request, tmp_path):
    """Saves `{name: content}` as a folder or as a zip, and gives its path."""

    def save(files):
        if request.param == "zip":
            (tmp_path / "download.zip").write_bytes(archives.zipped(files))
            return tmp_path / "download.zip"
        for name, data in files.items():
            path = tmp_path / "download" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(archives.zipped(data) if isinstance(data, dict) else data)
        return tmp_path / "download"

    return save
