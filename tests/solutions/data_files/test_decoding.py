"""Decoding the bytes of a user's file."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from workings.solutions.data_files.decoding import decode


@settings(deadline=None)
@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff"), min_size=1, max_size=12))
def test_unicode_text_comes_back_as_it_was(text):
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("text", ["Søren", "é", "Müller – “Jo”", "5 €"])
def test_what_is_not_utf_8_is_windows_1252(text):
    assert decode(text.encode("cp1252")) == text
