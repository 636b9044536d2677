"""The fast path for a plainly right answer must give what the whole list of checks gives."""

from random import Random

import pytest

from workings.autograder.marking import numeric
from workings.autograder.marking.engine import mark
from workings.generators.draw import Drawer
from workings.solutions.definition.catalog import Catalog
from workings.solutions.parts import parts_of


def typed(part, random):
    style, off = random.choice([".4f", ".5f", ".2f", ".0f", ".3g", ".16g"]), random.choice([0, 0, 1e-4, 0.3])
    unit = random.choice(["", "", "", f" {part.step.unit or ''}", " nats"])
    return ", ".join(format(float(each.value) + off, style) for each in part.numbers) + unit


@pytest.mark.parametrize("name", ["temperature", "mechanics"])
def test_the_checks_agree_with_it(name, monkeypatch):
    random, taken, plainly_right = Random(1), [], numeric._plainly_right
    cases = [
        (key, {each.name: typed(each, random) for each in parts_of(key) if each.kind.startswith("number")})
        for key in Drawer.for_seed(1).keys(Catalog().set(name).problems)
        for _ in range(4)
    ]
    monkeypatch.setattr(
        numeric, "_plainly_right", lambda *case: taken.append(plainly_right(*case)) or taken[-1]
    )
    quickly = [mark(*each) for each in cases]
    monkeypatch.setattr(numeric, "_plainly_right", lambda *_: None)
    assert quickly == [mark(*each) for each in cases]
    assert any(taken) and not all(taken)
