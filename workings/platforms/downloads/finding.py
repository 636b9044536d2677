"""Finds the submissions in a file, folder or zip as a platform hands it over."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from workings.errors import WorkingsError
from workings.platforms.downloads.archives import Entry, UnreadableError, file_entry, list_folder, list_zip
from workings.platforms.downloads.detection import read_labels
from workings.platforms.downloads.submission import Label, Submission
from workings.platforms.downloads.uploads import Upload, is_bookkeeping, is_otter_file, open_upload
from workings.platforms.systems import brightspace
from workings.platforms.systems.gradescope import METADATA, read_gradescope_labels

MAX_TOTAL_BYTES = 50_000_000_000
_MOST_NOTEBOOKS_OF_ONE_STUDENT = 2
_UNKNOWN_LAYOUT = (
    "The names are not those of a Canvas, Moodle, Gradescope, Blackboard or Brightspace download. Unless you "
    "said otherwise, a file goes by its sheet code or name, none is late, and a student's last saved counts."
)


def find_submissions(path: Path) -> Iterator[Submission]:
    """Reads each file only when it is asked for."""
    try:
        real = path.resolve(strict=True)
        # A symbolic link keeps the name that the user gave, but `.` and `..` need the real folder's name.
        name = real.name if path.name in ("", "..") else path.name
        whole = file_entry(real, (name,), real.stat())
    except (OSError, RuntimeError):
        raise WorkingsError(f"{path}: there is no such file or folder to read. Check the name.") from None
    return _guarded(path, _in_folder(real) if real.is_dir() else _in_file(whole))


def _guarded(path: Path, submissions: Iterator[Submission]) -> Iterator[Submission]:
    expanded = 0
    try:
        for submission in submissions:
            expanded += len(submission.content)
            _check_total(expanded)
            yield submission
    except UnreadableError as error:
        raise WorkingsError(f"{path}: {error} Download it again, or grade it in smaller parts.") from None


def _check_total(size: int) -> None:
    if size > MAX_TOTAL_BYTES:
        raise UnreadableError(f"It expands to more than {MAX_TOTAL_BYTES // 10**9} GB.")


def _in_folder(folder: Path) -> Iterator[Submission]:
    entries = list_folder(folder)
    label = read_labels([folder.name]).get(folder.name)
    # The folder may be one student's. Only Moodle and Brightspace put the student's name on a folder.
    if label and label.platform in ("Moodle", "Brightspace"):
        entries = [replace(entry, parts=(folder.name, *entry.parts)) for entry in entries]
    yield from _in_download(entries)


def _in_file(file: Entry) -> Iterator[Submission]:
    if not file.is_zip:
        for upload in _uploads([file]):
            blank = upload.files[0][1]
            # A single notebook with an ordinary name is not a download, so there is no layout to warn about.
            yield replace(blank, content=file.read(), assumed=blank.assumed if blank.submitters else "")
        return
    label = read_labels(file.parts).get(file.parts[0])
    with list_zip(file) as entries:
        is_otter_export = any(len(entry.parts) == 1 and is_otter_file(entry.parts[0]) for entry in entries)
        is_one_upload = is_otter_export or (label and not _is_misread(label, entries))
        yield from _in_download([file] if is_one_upload else entries)


def _in_download(entries: list[Entry]) -> Iterator[Submission]:
    uploads = _uploads(entries)
    _check_total(sum(upload.size for upload in uploads))
    files = [file for upload in uploads for file in upload.files]
    # Zips are opened as class downloads only if every file is one. Beside other files, a zip is a student's
    # own, and the names inside it cannot be trusted.
    if all(entry.is_zip and not blank.submitters and _is_class_download(entry) for entry, blank in files):
        for archive, blank in files:
            with list_zip(archive) as inside:
                for upload in _uploads(inside):
                    yield from (
                        replace(each, name=f"{blank.name}/{each.name}") for each in open_upload(upload)
                    )
    else:
        for upload in uploads:
            yield from open_upload(upload)


def _is_class_download(archive: Entry) -> bool:
    """Whether a platform has named everything in the zip, and for more than one person."""
    try:
        with list_zip(archive) as entries:
            people = {blank.submitters for upload in _uploads(entries) for _, blank in upload.files}
    except (UnreadableError, WorkingsError):
        return False
    return len(people) > 1 and all(people)


def _uploads(entries: list[Entry]) -> list[Upload]:
    """Groups files by who handed them in. The outermost label counts: a student chose the names below it."""
    uploads: list[Upload] = []
    folders = [(0, entries)]
    for depth, inside in folders:
        children: dict[str, list[Entry]] = {}
        for entry in inside:
            children.setdefault(entry.parts[depth], []).append(entry)
        metadata = next((each for each in children.get(METADATA, []) if len(each.parts) == depth + 1), None)
        labels = read_labels(children) | read_gradescope_labels(children, metadata)
        if any(label.platform == "Brightspace" for label in labels.values()):
            children.pop(brightspace.INDEX, None)
        labelled: dict[tuple[str, str], list[tuple[Entry, Submission]]] = {}
        for name, below in children.items():
            label = labels.get(name)
            if label and not (len(below) == len(entries) and _is_misread(label, below)):
                kept = [each for each in below if not (label.is_note or is_bookkeeping(each.parts[-1]))]
                files = labelled.setdefault((label.platform, label.upload), [])
                files.extend((entry, _labelled(entry, label, depth)) for entry in kept)
                continue
            loose = [each for each in below if len(each.parts) == depth + 1 and not is_bookkeeping(name)]
            uploads.extend(Upload([(entry, _unlabelled(entry))]) for entry in loose)
            if deeper := [each for each in below if len(each.parts) > depth + 1]:
                folders.append((depth + 1, deeper))
        uploads.extend(Upload(files) for files in labelled.values() if files)
    return sorted(uploads, key=lambda upload: upload.files[0][0].parts)


def _is_misread(label: Label, inside: list[Entry]) -> bool:
    """Whether the one thing given is a class in a folder or zip with a name like stats_101_2026_hw5."""
    notebooks = sum(entry.is_zip or entry.parts[-1].endswith(".ipynb") for entry in inside)
    is_loose_fit = label.platform == "Canvas" or not label.submitters
    return is_loose_fit and notebooks > _MOST_NOTEBOOKS_OF_ONE_STUDENT


def _unlabelled(entry: Entry) -> Submission:
    return Submission(
        "/".join(entry.parts), b"", saved_at=entry.saved_at, own_name=entry.parts[-1], assumed=_UNKNOWN_LAYOUT
    )


def _labelled(entry: Entry, label: Label, depth: int) -> Submission:
    return replace(
        _unlabelled(entry),
        submitted_at=label.submitted_at,
        is_late=label.is_late,
        submitters=label.submitters,
        serial=label.serial,
        extended_to=label.extended_to,
        assumed=label.assumed,
        own_name="/".join(filter(None, [label.own_name, *entry.parts[depth + 1 :]])),
    )
