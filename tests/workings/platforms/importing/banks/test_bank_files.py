"""The files that a bank comes in: their encodings, and those that are refused."""

import pytest
from archives import zipped
from authors_banks import answer, imported, moodle, question

from workings.errors import WorkingsError
from workings.platforms.importing.banks.readers import bank_files

BANK = moodle(question("shortanswer", "Où\nest-ce ?", answer("café")))


SAVED = {
    "a byte-order mark": BANK.encode("utf-8-sig"),
    "UTF-16": BANK.encode("utf-16"),
    "Windows, with the declaration unchanged": BANK.replace("\n", "\r\n").encode("cp1252"),
    "a declared code page": BANK.replace("UTF-8", "macintosh").encode("mac-roman"),
    "blank lines and a control character": f"\n\n{BANK}".replace("est", "e\x0bst").encode(),
    "a document type": BANK.replace("<quiz>", '<!DOCTYPE quiz SYSTEM "quiz.dtd"><quiz>').encode(),
    "a zip": zipped({"bank/q.xml": BANK, "__MACOSX/bank/._q.xml": "x", "notes.xml": "<notes"}),
}
ENTITIES = "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 10}">' for n in range(1, 10))
REFUSED = {
    "nested more than 100 deep": "<quiz>" + "<a>" * 100_000,
    "declares entities": f'<!DOCTYPE quiz [<!ENTITY e0 "x">{ENTITIES}]><quiz>&e9;</quiz>',
    "which no export does": '<!DOCTYPE quiz [<!ENTITY e SYSTEM "bank.xml">]><quiz>&e;</quiz>',
    "damaged at line 4": BANK[:-40],
    "leads out of its folder": zipped({"../q.xml": BANK}),
    "zip is damaged": zipped({"q.xml": BANK})[:100],
    "QTI 2 or 3": "<assessmentItem/>",
    "not a notebook or a question bank": "",
    "no questions": "<quiz/>",
    "none of its questions": moodle(question("stack", "?")),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_bank_reads_the_same_however_it_was_saved(tmp_path, how):
    [problem] = imported(tmp_path, SAVED[how]).set.problems
    assert (problem["statement"], problem["steps"]["answer"]["word"]) == ("Où est-ce ?", ["café"])


@pytest.mark.parametrize("why", REFUSED)
def test_a_refusal_names_its_cause(tmp_path, why):
    with pytest.raises(WorkingsError, match=why):
        imported(tmp_path, REFUSED[why])


@pytest.mark.parametrize(
    ("limit", "why"),
    [("MAX_FILE_BYTES", "larger than"), ("MAX_TOTAL_BYTES", "unpacks to"), ("MAX_TAGS", "tags")],
)
def test_a_zip_that_unpacks_past_a_limit_is_refused(tmp_path, monkeypatch, limit, why):
    monkeypatch.setattr(bank_files, limit, 1000)
    with pytest.raises(WorkingsError, match=why):
        imported(tmp_path, zipped({"q.xml": f"<quiz>{'<a/>' * 1000}</quiz>"}))
