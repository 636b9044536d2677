"""Physical units and significant figures. The conversions here are worked by hand from the SI definitions."""

import random
import subprocess
import sys
from decimal import Decimal

import pytest

from workings.autograder.marking.engine import mark
from workings.autograder.marking.sheet_result import mark_sheet
from workings.autograder.notebook_answers import collect, slots_of
from workings.autograder.notebooks.answers import find_answers
from workings.autograder.notebooks.document import Cell, Document
from workings.autograder.sandbox.runner import Sandbox
from workings.errors import WorkingsError
from workings.generators.handouts.sheet import Question, Sheet
from workings.solutions.definition.catalog import Catalog
from workings.solutions.key import Key
from workings.solutions.parts import parts_of
from workings.solutions.variant import Variant


@pytest.fixture
def key(tmp_path):
    def make(settings, rest=""):
        text = f"title: t\nstatement: s\ngivens:\n  x: {{is: 1}}\nsteps:\n  v: {{ask: q, {settings}}}\n{rest}"
        (tmp_path / "own.yaml").write_text(text, encoding="utf-8")
        return Key(Catalog(tmp_path).problem("own"), Variant({"x": 1}))

    return make


def outcome(key, typed):
    result = mark(key, {"v": typed}).parts["v"]
    return result.mistake or result.verdict


# For each step, the spellings that get each verdict or mistake. A bar parts the spellings.
CASES = {
    "is: 4.905, unit: m/s^2, figures: 3": {
        "correct": "4.91|4.91 m/s^2|4.91 m/s²|4.91m/s2|4.91 m s^-2|4.91 m s⁻²|4.91 ms^-2|4.91 m·s⁻²"
        "|4.91 m.s-2"
        "|4.91 m/s/s|4.91 m/s**2|4.91*m/s**2|4.91 N/kg|491 cm/s^2|16.1 ft/s²|a = 4,91 m/s².|9.81/2 m/s^2"
        "|4.91 metres per second squared|4.91 Meters per second per second|4.91 (m/s²)|4.91 [m/s^2]"
        r"|$4.91\,\mathrm{m/s^{2}}$|4.91e-3 km/s^2|4.91 x 10^3 mm/s²|4.91 m/sec^2",
        "imprecise": "16 ft/s^2",
        "wrong_unit": "4.91 m/s|4.91 kg|4.91 m s^2|4.91 M/S^2|4.91%",
        "unconverted_unit": "4.91 cm/s^2|491|4.91 ft/s^2",
        "flipped_sign": "-491 cm/s²",
        "incorrect": "16.2 ft/s²|5.5 m/s^2",
        "unreadable": "4.91 blips|m/s^2|4.91 m/|4.91 m/s^9^9^9|4.91 m/(s|1e300 Qm/s^2",
    },
    "is: 12.5, unit: mW": {
        "correct": "12.5 mW|12.5 mw|0.0125 W|12500 µW|12500 uW|12.5 milliwatts|12.5 Milliwatts|12.5 mJ/s",
        "unconverted_unit": "12.5 MW|12.5 W|0.0125",
        "wrong_unit": "12.5 mV|12.5 m",
    },
    "is: 78.48, unit: J, figures: 3": {
        "correct": "0.0785 kJ|0.0785 KJ|0.0785 kj|78.5 Joules|78.5 N m|78.5 Nm|78.5 N-m"
        "|78.5 kg·m²/s²|18.8 cal",
        "imprecise": "0.078 kJ|19 cal",
        "incorrect": "0.08 kJ|0.0786 kJ",
        "unconverted_unit": "78.5 kJ|0.0785|78500 J",
        "wrong_unit": "78.5 N|78.5 W",
    },
    "is: 78.4532, unit: J": {"correct": "0.0785 kJ|78453.2 mJ", "incorrect": "0.0001 MJ"},
    "is: 4.9137, unit: m/s, places: 2": {
        "correct": "17.69 km/h|17.69 kph|17.68 km/hr|10.99 mph|491 cm/s|17689 m/h",
        "imprecise": "17.7 km/h|18 km/h|0.0049 km/s",
        "unconverted_unit": "17.69|4.91 km/h",
        "wrong_unit": "4.91 ms|4.91 m",
    },
    "is: 25, unit: °C, places: 1": {
        "correct": "25 °C|25°C|25 ℃|25 C|25 ºC|25 degC|25 deg C|25 degrees Celsius|25 celsius"
        "|298.15 K|298.2 K"
        r"|77 °F|77 F|25^\circ C|25 degrees centigrade",
        "unconverted_unit": "25 K|298.15|25 °F",
    },
    "is: 0, unit: °C": {"correct": "32 °F|273.15 K"},
    "is: 10, unit: ΔK": {"correct": "10 K|10 °C|18 °F", "incorrect": "50 °F"},
    "is: 4186, unit: J/(kg K)": {
        "correct": "4186 J/kg/K|4186 J/kg K|4186 J/kgK|4.186 J/(g·°C)|4.186 kJ kg^-1 K^-1",
    },
    "is: 6, unit: kg·m/s": {"correct": "6 kg m/s|6 Kg m/s|6 kgm/s|6 kgms^-1|6 N s|6 Ns|6 m/s*kg|6000 g m/s"},
    "is: pi / 6, unit: rad": {"correct": "30°|30 degrees|pi/6 rad|0.5236 radians", "unconverted_unit": "30"},
    "is: 2, unit: Hz": {
        "correct": "120 rpm|2 /s|2 1/s|2 s^-1|2 per second|2 hz", "unconverted_unit": "2 rad/s",
    },
    "is: 3, unit: m^2": {"correct": "3 square metres|30000 cm²|3 m2", "wrong_unit": "3 mm|3 m"},
    "is: 20, unit: m/s, plain: true": {"correct": "20|20 metres per second", "unreadable": "72 km/h"},
    "is: 5, unit: cm": {"correct": "5 CM|5 CENTIMETRES|50 mm"},
    r"is: 5, unit: '$\mathrm{m/s^2}$'": {"correct": "5 m/s²|500 cm/s^2"},
    "is: 470, unit: Ω": {"correct": "470 ohms|0.47 kΩ|0.47 kohm|470 V/A"},
    "is: 2, unit: years": {"correct": "2 years|2 Years|2 year|2 yr|24 months"},
    "is: 5, unit: euros": {"correct": "5 Euros|5 euro|€5", "unreadable": "5 kg", "incorrect": "5000"},
    "is: 5, unit: points": {"correct": "5 points|5 Point|5 pts", "unreadable": "1.76 mm"},
    "is: 5, unit: cats": {"correct": "5 Cats", "unreadable": "5 Pa"},
    "is: 5, unit: dB": {"correct": "5 dB|5 db", "unreadable": "5 W"},
    "is: 5, unit: euros/kg": {"correct": "5 euros/kg|5 euros per kg|5 Euros/kg"},
    "is: 8, unit: bits": {"correct": "8 bits", "wrong_unit": "1 byte|8 nats"},
    "is: 20, unit: m/s, unit_required: true": {"correct": "20 m/s|72 km/h", "unreadable": "20|40/2|20 times"},
    "is: 5, unit: euros, unit_required: true": {"correct": "5 euros|€5", "unreadable": "5"},
    "is: '[1500, 20]', unit: m, unit_required: true": {
        "correct": "1500 m, 20 m|1.5 km, 2000 cm|1.5, 0.02 km|[1500, 20] m|1500 20 m|1,5 km; 20 m|1.5 km 20 m"
        "|[1.5 km, 20 m]|1.5 km and 20 m|(1.5e3, 20) metres",
        "unreadable": "1500, 20|1500 m, 20|1500 m",
        "wrong_unit": "1500 m, 20 s",
        "unconverted_unit": "1.5, 0.02 m",
    },
    "is: 2.5, unit: m, figures: 3, figures_required: true": {
        "correct": "2.50|2.50 m|250 cm|0.00250 km|2.50e0",
        "imprecise": "2.5|2.500|5/2|0.0025 km|250.0 cm",
        "incorrect": "2.60|2.6",
    },
    "is: 4596, figures: 3, figures_required: true": {
        "correct": "4600|4.60e3|4,600", "imprecise": "4596|4.6e3",
    },
}  # fmt: skip


@pytest.mark.parametrize("settings", CASES)
def test_spellings(key, settings):
    own = key(settings)
    expected = {typed: name for name, spellings in CASES[settings].items() for typed in spellings.split("|")}
    assert {typed: outcome(own, typed) for typed in expected} == expected
    [part] = parts_of(own)
    assert outcome(own, part.answer) == outcome(own, part.shown_answer) == "correct"


def test_honest_rounding_in_any_unit_is_right_and_a_wrong_digit_is_not(key):
    sizes = {"km/h": Decimal(1000) / 3600, "mph": Decimal("0.44704"), "ft/min": Decimal("0.00508")}
    dice = random.Random(1)
    for _ in range(25):
        speed = Decimal(dice.randrange(10**5, 10**7)) / 10**5
        own = key(f"is: {speed}, unit: m/s, figures: 4")
        for unit, size in sizes.items():
            assert outcome(own, f"{speed / size:.4g} {unit}") == "correct"
            assert outcome(own, f"{speed / size * Decimal('1.004'):.4g} {unit}") != "correct"


def test_a_mistake_is_named_in_any_unit_and_hides_in_no_rounding(key):
    own = key("is: 1234, unit: m, places: 2", "mistakes:\n  m: {v: 1231, say: s, spot: s}\n")
    assert [outcome(own, each) for each in ("1.231 km", "1.23 km", "1.234 km")] == [
        "m",
        "imprecise",
        "correct",
    ]


def test_a_forgotten_conversion_costs_one_mark(key):
    own = key("is: 20 * x, unit: m/s", "  d: {is: 3 * v, ask: q, unit: m}\n")
    parts = mark(own, {"v": "72", "d": "0.216 km"}).parts
    assert (parts["v"].mistake, parts["d"].verdict) == ("unconverted_unit", "follow_through")


def test_what_the_student_is_told(key):
    own = key("is: 12.5, unit: mW, figures: 4, unit_required: true")
    assert parts_of(own)[0].form == "a number with a unit, to 4 significant figures"
    assert parts_of(own)[0].answer == "12.50 mW"
    result = mark(own, {"v": "12.5 MW"}).parts["v"]
    assert result.message == "Capitals matter in a unit: MW is not mW."
    assert result.read_as == "12.5 MW = 1.25e+10 mW"


@pytest.mark.parametrize("setting", ["unit_required", "figures_required"])
def test_a_requirement_needs_what_it_requires(key, setting):
    with pytest.raises(WorkingsError, match="so it needs"):
        key(f"is: 1, {setting}: true")


def test_no_unit_text_breaks_the_reader(key):
    pieces = [
        "m",
        "s",
        "kg",
        "°",
        "C",
        "Δ",
        "/",
        "(",
        ")",
        "^",
        "**",
        "9",
        "-",
        "1",
        ".",
        "*",
        "per",
        "Qm",
        "qg",
        "rad",
        "Hz",
        "e",
        "x",
        "\\",
        "{",
        "}",
        "²",
        "[",
        "]",
        "1e300",
    ] + [" "] * 4
    dice, keys = random.Random(2), [key(f"is: {each}, unit: m/s") for each in ("7", "'[7, 8]'")]
    for _ in range(1500):
        typed = "2 " + "".join(dice.choices(pieces, k=dice.choice([2, 4, 8, 40, 400])))
        assert outcome(dice.choice(keys), typed) != "needs_review", typed


def test_unquoted_lines_in_a_notebook(key):
    sheet = Sheet([Question(1, key("is: 4.905, unit: m/s^2", "  d: {is: 2 * v, ask: q, unit: m/s^2}\n"))])
    cell = Cell("m, s = 1, 2\nq1_v = 490.5 cm/s²  # down\nq1_d = 2 * q1_v", True, 1)
    with Sandbox(allow_unisolated=True) as sandbox:
        answers = collect(find_answers(Document([cell], [], {}), slots_of(sheet)), sandbox, sheet).answers
    assert [each.result.verdict for each in mark_sheet(sheet, answers).parts] == ["correct", "correct"]


def test_pint_is_not_loaded_for_the_asked_unit(key, tmp_path):
    key("is: 3, unit: m/s^2")
    program = (
        "import sys; from workings.autograder.marking.engine import mark\n"
        "from workings.generators.draw import Drawer\n"
        "from workings.solutions.definition.catalog import Catalog\n"
        "from pathlib import Path; key = Drawer.for_book().key(Catalog(Path(sys.argv[1])).problem('own'))\n"
        "for typed in ('3', '3 m s^-2', '4 m/s\\u00b2', '3e0', 'sqrt(9)'): mark(key, {'v': typed})\n"
        "print('pint' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program, tmp_path], text=True).strip() == "False"
