"""The limits on the size and nesting of a download."""

import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from workings.errors import WorkingsError
from workings.platforms.downloads import archives, finding, uploads
from workings.platforms.downloads.finding import find_submissions


def with_header_byte(content, offset, value):
    """The zip with one byte of its first directory record changed."""
    changed = bytearray(content)
    changed[content.index(b"PK\x01\x02") + offset] = value
    return bytes(changed)


BAD_ZIPS = {
    "damaged": lambda zipped: zipped({"hw.ipynb": b"x"})[:-30],
    "damaged, or": lambda zipped: with_header_byte(zipped({"hw.ipynb": bytes(2**20 + 1)}), 26, 0),
    "password": lambda zipped: with_header_byte(zipped({"hw.ipynb": b"x"}), 8, 1),
    "unusual kind of compression": lambda zipped: zipped({"hw.ipynb": b"x"}, zipfile.ZIP_BZIP2),
    "larger than 100 MB": lambda zipped: with_header_byte(zipped({"hw.ipynb": b"x"}), 27, 0x40),
    "more than 3 deep": lambda zipped: zipped({"2.zip": {"3.zip": {"4.zip": {"hw.ipynb": b"x"}}}}),
    "holds no files": lambda zipped: zipped({"__MACOSX/x": b""}),
    "link": lambda zipped: with_header_byte(zipped({"hw.ipynb": b"../secret"}), 41, 0xA1),
}


@pytest.mark.parametrize("fault", BAD_ZIPS)
def test_a_bad_zip_costs_one_student_alone(download, zipped, fault):
    files = {"one_101_501_hw.zip": BAD_ZIPS[fault](zipped), "two_102_502_hw.ipynb": b"fine"}
    bad, good = find_submissions(download(files))
    assert fault in bad.fault
    assert (bad.content, bad.submitters[0].id) == (b"", "101")
    assert (good.content, good.fault) == (b"fine", "")


@pytest.mark.parametrize(("count", "size", "read"), [(300, 0, 198), (10, 30_000, 3)])
def test_an_upload_stops_at_its_limit(download, monkeypatch, count, size, read):
    monkeypatch.setattr(uploads, "MAX_UPLOAD_BYTES", 100_000)
    bomb = {f"{number}.ipynb": bytes(size) for number in range(count)}
    files = {"one_101_501_a.zip": bomb, "one_101_502_hw.ipynb": b"own", "two_102_503_hw.ipynb": b"fine"}
    own, *inside, stop, other = find_submissions(download(files))
    assert (own.content, len(inside), other.content) == (b"own", read, b"fine")
    assert "past the limit for one student" in stop.fault


def test_a_50_mb_notebook_passes_three_zips_down(tmp_path, zipped):
    (tmp_path / "1.zip").write_bytes(zipped({"2.zip": {"3.zip": {"hw.ipynb": bytes(50 * 2**20)}}}))
    assert [len(each.content) for each in find_submissions(tmp_path)] == [50 * 2**20]


def test_ten_thousand_students(tmp_path, zipped):
    files = {f"sim_{number}_500_hw.ipynb": b"" for number in range(10_000)}
    (tmp_path / "a.zip").write_bytes(zipped(files, zipfile.ZIP_STORED))
    assert len({each.submitters for each in find_submissions(tmp_path / "a.zip")}) == 10_000


@pytest.mark.parametrize(
    ("module", "limit", "message"),
    [(archives, "MAX_ENTRIES", "more than 2 files"), (finding, "MAX_TOTAL_BYTES", "expands to more")],
)
def test_a_download_past_a_limit_is_refused_at_once(download, monkeypatch, module, limit, message):
    monkeypatch.setattr(module, limit, 2)
    with pytest.raises(WorkingsError, match=f"download.*{message}"):
        next(find_submissions(download(dict.fromkeys("abc", b"x"))))


def test_a_path_that_is_missing_damaged_or_too_large(tmp_path, monkeypatch):
    monkeypatch.setattr(archives, "MAX_FILE_BYTES", 2)
    (tmp_path / "a.zip").write_bytes(b"not a zip")
    (tmp_path / "a.ipynb").write_bytes(b"large")
    for name, message in [("absent", "no such file"), ("a.zip", "damaged"), ("a.ipynb", "larger than")]:
        with pytest.raises(WorkingsError, match=f"{name}: .*{message}"):
            list(find_submissions(tmp_path / name))


def test_links_are_reported_and_not_followed(tmp_path):
    (tmp_path / "secret.ipynb").write_bytes(b"secret")
    (tmp_path / "in").mkdir()
    try:
        (tmp_path / "in" / "a.ipynb").symlink_to(tmp_path / "secret.ipynb")
        (tmp_path / "in" / "up").symlink_to(tmp_path, target_is_directory=True)
    except OSError:
        pytest.skip("this account cannot make links")
    found = [(each.name, each.content, "link" in each.fault) for each in find_submissions(tmp_path / "in")]
    assert found == [("a.ipynb", b"", True), ("up", b"", True)]


def test_nothing_is_extracted(tmp_path, zipped):
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / "a.zip").write_bytes(zipped({"../out.ipynb": b"x"}))
    assert [each.content for each in find_submissions(tmp_path / "in" / "a.zip")] == [b"x"]
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["a.zip", "in"]


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(changes=st.lists(st.tuples(st.integers(0, 400), st.integers(0, 255)), min_size=1, max_size=5))
def test_any_damage_to_a_zip_leaves_a_row_for_each_student(tmp_path_factory, zipped, changes):
    inner = bytearray(zipped({"hw.ipynb": b"answers" * 9, "é.zip": {"b.ipynb": b"x"}}))
    for place, value in changes:
        inner[place % len(inner)] = value
    path = tmp_path_factory.getbasetemp() / "damaged.zip"
    path.write_bytes(zipped({"one_101_501_hw.zip": bytes(inner), "two_102_502_hw.ipynb": b"fine"}))
    *damaged, good = find_submissions(path)
    assert {each.submitters[0].id for each in damaged} == {"101"}
    assert good.content == b"fine"
