import os
import sys

import pytest
from jinja2 import DictLoader, Environment

from workings.solutions.rendering.template_cache import TemplateCache


@pytest.fixture
def module(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "dont_write_bytecode", False)
    monkeypatch.setattr(sys, "pycache_prefix", None)
    (tmp_path / "__pycache__").mkdir()
    (path := tmp_path / "templates.py").touch()
    return path


def rendered(module, source="{{ sign }}", autoescape=False):
    cache = TemplateCache(str(module))
    environment = Environment(loader=DictLoader({"a": source}), bytecode_cache=cache, autoescape=autoescape)
    return environment.get_template("a").render(sign="<")


def test_a_template_is_compiled_again_only_when_it_or_the_settings_change(module):
    assert rendered(module) == "<"
    assert rendered(module, autoescape=True) == "<"
    os.utime(module, (1, 1))
    assert rendered(module, autoescape=True) == "&lt;"
    assert rendered(module, "a {{ sign }}") == "a <"


@pytest.mark.parametrize("length", [0, 20, 100])
def test_a_file_that_was_cut_short_is_replaced(module, length):
    rendered(module)
    [file] = module.parent.glob("__pycache__/*")
    file.write_bytes(file.read_bytes()[:length])
    assert rendered(module) == "<"
    assert file.stat().st_size > length


def test_nothing_is_written_where_python_would_write_nothing(module, monkeypatch):
    (folder := module.parent / "__pycache__").rmdir()
    assert rendered(module) == "<"
    folder.mkdir()
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    assert rendered(module) == "<"
    assert not any(folder.iterdir())
