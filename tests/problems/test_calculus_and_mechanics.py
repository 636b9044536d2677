"""The parts of these sets that are not plain numbers, typed as students type them. The oracle works the rest.

Each function takes the givens, and yields some answers with what each must get: a verdict or a mistake.
"""

import json
import math
from functools import cache

import numpy as np
import pytest
import sympy
from classroom import Classroom, filled
from isolation import require_isolation

from workings.autograder.marking.engine import mark
from workings.generators.draw import Drawer
from workings.solutions.definition.catalog import Catalog
from workings.solutions.definition.kind_registry import KINDS
from workings.solutions.parts import parts_of

CATALOG = Catalog()
OK, FOLLOWS = "correct", "follow_through"
drawer = cache(Drawer.for_seed)
W, T = sympy.symbols("w t")


def rows(matrix):
    return "; ".join(" ".join(f"{each:.4f}" for each in row) for row in matrix)


def one_weight(x, y, start):
    loss = (x[0] * W - y[0]) ** 2 + (x[1] * W - y[1]) ** 2
    yield {"L": (sympy.expand(loss), OK), "dL": (f"L'(w) = {loss.diff()}", OK)}
    yield {"L": (loss, "wrong_form")}
    a, b, c = sympy.Poly(loss).all_coeffs()
    yield {
        "L": (f"{a}w² − {-b / 2}w + {c}", "cross_term_once"),
        "dL": (f"{2 * a}w - {-b / 2}", FOLLOWS),
        "gradient": (2 * a * start + b / 2, FOLLOWS),
        "best": (f"{-b / 2}/{2 * a}", FOLLOWS),
    }


def valleys(k, b, c, start, **_):
    loss = 3 * k * W**4 + b * W**3 + c * W**2
    low, top, high = sorted(sympy.solve(loss.diff()))
    reached, other = (high, low) if start > top else (low, high)
    yield {
        "dL": (sympy.factor(loss.diff()), OK),
        "flat": (f"w = {top}, w = {high} or w = {low}", OK),
        "rightwards": (f"(-inf, {low}) U (0, {high})", OK),
        "ending": ("@lowest" if loss.subs(W, reached) < loss.subs(W, other) else "@stuck", OK),
    }
    yield {"dL": (loss.diff(), "wrong_form"), "flat": (f"{low}, {high}", "cancelled_w")}
    yield {"rightwards": (f"{low} < w < 0 or w > {high}", "went_uphill")}
    yield {
        "dL": (f"{12 * k}w(w + {-low})(w - {high + 20})", "incorrect"),
        "flat": (f"0, {low}, {high + 20}", FOLLOWS),
        "rightwards": (f"w<{low} or 0<w<{high + 20}", FOLLOWS),
    }


def softplus(w, b, point):
    height, slope = math.log1p(math.exp(w * point + b)), w / (1 + math.exp(-w * point - b))
    yield {
        "slopes": ("@bell, @squared, @sigmoid", OK),
        "df": (f"{w}/(1+e^({-w}x{-b:+}))", OK),
        "tangent": (f"y = {slope:.4f}x {height - slope * point:+.4f}", OK),
        "far": (w, OK),
    }
    yield {"far": ("infinity", "incorrect")}
    yield {"tangent": (f"y - {height:.4f} = {slope:.4f}(x {-point:+})", OK)}
    yield {"tangent": (f"y = {slope:.4f}x + {height:.4f}", "height_for_intercept")}
    yield {
        "df": (f"e^({w}x{b:+})/(1+e^({w}x{b:+}))", "no_inner_derivative"),
        "steepness": (f"{slope / w:.4f}", FOLLOWS),
    }


def two_weights(a, b, c, point, eta):
    u, v = point
    across, up = 2 * a * u + b * v, b * u + 2 * c * v
    yield {
        "by_u": (f"∂L/∂u = {2 * a}u {b:+}v", OK),
        "by_v": (f"dL/dv = {2 * c}v {b:+}u", OK),
        "gradient": (f"∇L = ({across}, {up})", OK),
        "level": (f"(1, {-across / up:.4f})", OK),
    }
    yield {"gradient": (f"<{across}, {up + 100}>", "partial"), "level": (f"{up + 100}, {-across}", FOLLOWS)}
    yield {"level": (f"{-across}, {-up}", "along_the_gradient")}


def learning_rate(a, start, rate, n):
    yield {
        "factor": (f"1 - {2 * a}η", OK),
        "settles": (f"0 < η < 1/{a}", OK),
        "beyond": ("@flips @grows", OK),
    }
    yield {"settles": (f"(0, {1 / a:.4f})", OK)}
    yield {"settles": (f"0 < eta < 1/{2 * a}", "never_overshoots")}
    yield {
        "factor": (f"1-{a}*eta", "lost_the_two"),
        "later": (f"{start * (1 - a * rate) ** n:.4f}", FOLLOWS),
        "settles": (f"0<eta<2/{a}", FOLLOWS),
    }


def density(a, n, b, cut):
    G = f"({a}/{n + 1})x^{n + 1} + {b / 2}x^2"
    yield {"G": (f"{G} + C", OK)}
    yield {"G": (G, "missing_constant"), "Z": (f"{a / (n + 1) + b / 2:.4f}", OK)}
    yield {
        "G": (f"{a}x^{n + 1} + {b}x^2 + c", "did_not_divide"),
        "Z": (a + b, FOLLOWS),
        "sure": (f"{1 - (a * cut ** (n + 1) + b * cut**2) / (a + b):.4f}", FOLLOWS),
    }


def layer(X, W, b, **_):
    product = np.array(X) @ W
    yield {"XW": (product, OK), "Z": (rows(product + b), OK), "H": (np.maximum(0, product + b).tolist(), OK)}
    yield {"H": (rows(abs(product + b)), "size_for_relu")}
    product[0, 0] += 50
    yield {
        "XW": (product, "partial"),
        "Z": (product + b, FOLLOWS),
        "H": (np.maximum(0, product + b), FOLLOWS),
    }


def back_propagation(**_):
    yield {"plan": ("@output, @hidden, @inner, @weight", OK), "deep": ("Vanishing gradients", OK)}
    yield {"plan": ("@weight, @inner, @hidden, @output", "reversed_list"), "deep": ("exploding", "exploding")}


def attention(Q, K, V):
    def by_hand(scores, axis=1):
        powers = np.exp(scores).round(4)
        return (powers / powers.sum(axis, keepdims=True)).round(4)

    products = np.inner(Q, K)
    for scale, first, later in ((2, OK, OK), (4, "divided_by_d", FOLLOWS)):
        weights = by_hand(products / scale)
        yield {
            "scores": (rows(products / scale), first),
            "weights": (rows(weights), later),
            "output": (rows(weights @ V), later),
        }
    yield {"weights": (rows(by_hand(products / 2, axis=0)), "softmax_down_columns")}
    yield {"output": (rows(by_hand(products / 2) * V), "entry_by_entry")}


def components(a, b, d, C):
    (small, large), vectors = np.linalg.eigh(C)
    yield {
        "p": (f"λ^2 - {a + d}λ + {a * d - b * b}", OK),
        "spreads": (f"λ = {large:.4f}, λ = {small:.4f}", OK),
        "direction": (f"[{vectors[0, 1]:.4f}, {vectors[1, 1]:.4f}]", OK),
    }
    yield {
        "spreads": (f"({a + d} ± sqrt({(a - d) ** 2 + 4 * b * b}))/2", OK),
        "direction": (f"1, {(round(large, 4) - a) / b:.4f}", OK),
    }
    yield {
        "spreads": (f"{small:.2f}, {large:.2f}", OK),
        "direction": (f"1, {(round(large, 2) - a) / b:.2f}", OK),
    }
    yield {"direction": (f"{vectors[0, 1]:.2f}, {vectors[1, 1]:.2f}", OK)}
    yield {"direction": (f"{round(large, 2) - d:.2f}, {b}", OK)}
    yield {"direction": (vectors[:, 0], "least_variance")}
    small, large = sorted(np.roots([1, -a - d, a * d - b * b - 2]))
    yield {
        "p": (f"lambda^2 - {a + d}lambda + {a * d - b * b - 2}", "incorrect"),
        "spreads": (f"{small:.4f}, {large:.4f}", FOLLOWS),
        "direction": (f"{b}, {large - a:.4f}", FOLLOWS),
        "kept": (f"{large / (a + d):.4f}", FOLLOWS),
    }


def rotations(q, k, theta, m, n, **_):
    q, k = complex(*q), complex(*k)
    query, key = q * np.exp(1j * m * theta), k * np.exp(1j * n * theta)
    turn = query * key.conjugate() / (q * k.conjugate())
    yield {
        "plain": (q * k.conjugate(), OK),
        "turn": (f"{turn.real:.4f} + {turn.imag:.4f}i", OK),
        "score": (f"{query.real * key.real + query.imag * key.imag:.4f}", OK),
    }
    yield {"turn": (f"e^({(m - n) * theta:.2f}i)", OK)}
    yield {"plain": (q * k, "no_conjugate"), "score": (f"{(q * k * turn).real:.4f}", FOLLOWS)}


def stopping(speed, delay, braking):
    u = speed / 3.6
    total = u * delay + u * u / 2 / braking
    yield {"u": (f"{u:.2f} m/s", OK), "total": (f"{total / 1000:.3g} km", OK), "doubled": ("@square", OK)}
    yield {"u": (f"{speed} km/h", "unreadable"), "total": (f"{total:.3g}", "unreadable")}


def tram(top, rise, cruise, fall, **_):
    yield {
        "features": ("1@acceleration 2@displacement 3@velocity", OK),
        "stages": (f"{top * rise // 2} m, {top * cruise}m, {top * fall // 2} m", OK),
    }
    yield {"features": ("@force, @displacement, @velocity", "partial")}
    yield {"slowing": (f"{top / fall:.3f} m/s2", "flipped_sign")}


def ball(speed, angle, height):
    up = speed * math.sin(math.radians(angle))
    early, late = sorted(np.roots([-4.905, up, -height]))
    yield {"times": (f"t = {late:.2f} s and t = {early:.2f} s", OK), "at_top": ("@down", OK)}
    yield {"times": (f"{early:.2f}s", "only_going_up")}


def crate(mass, angle, mu):
    normal = mass * 9.81 * math.cos(math.radians(angle))
    yield {"forces": ("@gravity, @push and @rubbing", OK), "normal": (f"N = {normal:.1f} N", OK)}
    yield {
        "forces": ("@gravity @push @rubbing @force_of_motion", "force_of_motion"),
        "normal": (f"{normal:.1f} kg", "wrong_unit"),
    }


def pulley(cart, block):
    yield {"by_cart": (f"T = {cart}a", OK), "by_block": (f"T = {block}(9.81 - a)", OK)}
    yield {
        "by_block": (f"T = {block * 9.81:.3f}", "tension_equals_weight"),
        "acceleration": (f"{block * 9.81 / cart:.3g} m/s^2", FOLLOWS),
        "tension": (f"{block * 9.81:.3g} N", FOLLOWS),
    }
    yield {
        "by_block": (f"{block}a + {block * 9.81:.3f}", "upwards_for_the_block"),
        "acceleration": (f"{block * 9.81 / (cart - block):.3g} m/s^2", FOLLOWS),
    }


def shuttle(k, b, c, origin, **_):
    v = 3 * k * T**2 + b * T + c
    first, second = sorted(sympy.solve(v))
    yield {
        "a": (f"a(t) = {v.diff()}", OK),
        "starting": (f"{b / 100} m/s²", OK),
        "backwards": (f"{first} < t < {second}", OK),
        "x": (f"x(t) = {v.integrate() + origin}", OK),
    }
    yield {"backwards": (f"[{first}, {second}]", "wrong_ends"), "x": (v.integrate(), "forgot_the_start")}
    total, product = first + second, first * second
    lines = f"t^2 - {total}t + {product} = 0; (t - {first})(t - {second}) = 0"
    yield {"stops": (f"{lines}; t = {first} or t = {second}", OK)}
    yield {"stops": (f"{lines}; t = {first}", "lost_solutions")}
    yield {
        "stops": (f"{lines}; t = {first} or t = {second + 1}", "partial"),
        "backwards": (f"{first} < t < {second + 1}", FOLLOWS),
    }
    yield {"backwards": (f"t < {(first + second) / 2}", "slowing_for_backwards")}


def launcher(stiffness, squeeze, grams):
    yield {"rule": ("v = sqrt(kx^2/m)", OK), "stored": (f"{stiffness * squeeze**2 / 20:.0f} mJ", OK)}
    yield {
        "rule": ("kx²/m", "no_square_root"),
        "speed": (f"{stiffness * squeeze**2 / grams / 10:.1f} m/s", FOLLOWS),
    }


def skaters(masses, speeds):
    east, north = np.multiply(masses, speeds)
    yield {"momentum": (f"({east:.1f}, {north:.1f}) N s", OK), "name": ("Perfectly inelastic.", OK)}
    yield {"momentum": (f"{east:.1f}i + {north:.1f}j", OK), "name": ("elastic", "elastic")}


def hoist(mass, height, time, efficiency, diameter):
    work = mass * 9.81 * height
    yield {
        "work": (f"{work:,.0f} J", OK),
        "drawn": (f"{work / time / efficiency * 100:.0f} W", OK),
        "spin": (f"{height / time / (diameter / 200):.3g} rad/s", OK),
    }
    yield {"work": (f"{work / 1000:.2f} J", "unconverted_unit")}


def pendulum(length, swings, times):
    period = np.mean(times) / swings
    g = 4 * math.pi**2 * length / period**2
    yield {"period": (f"{period:.3f} s", OK), "g": (f"{g:.2f} m/s^2", OK)}
    yield {"period": (f"{period:.5f}", "imprecise"), "g": (f"{g:.4f} m/s^2", "imprecise")}


def crank(r, F, inertia):
    x, y, z = np.cross(r, F).round()
    yield {"torque": (f"({x:g}, {y:g}, {z:g}) N·m", OK), "idle": (-7 * np.array(r), OK)}
    yield {"torque": (f"{x:g}i {y:+g}j {z:+g}k Nm", OK), "idle": ([r[1], -r[0], 0], "at_right_angles")}


def damper(m, c, k):
    root = max(np.roots([m, c, k]), key=np.imag)
    yield {
        "condition": (f"{m}s^2 + {c}s + {k} = 0", OK),
        "root": (f"s = {root.real:.3f} + {root.imag:.3f}j", OK),
        "critical": (f"{2 * math.sqrt(m * k):.3g} kg/s", OK),
    }
    yield {"condition": (f"{2 * m}s² = -{2 * c}s - {2 * k}", OK), "root": (-root.conjugate(), "growing")}
    yield {"condition": (f"{m}s^2 - {c}s + {k} = 0", "incorrect")}


BY_HAND = {
    "calculus": {
        1: one_weight, 2: valleys, 3: softplus, 4: two_weights, 5: learning_rate, 6: density, 7: layer,
        9: back_propagation, 10: attention, 11: components, 12: rotations,
    },
    "mechanics": dict(enumerate([
        stopping, tram, ball, crate, pulley, shuttle, launcher, skaters, hoist, pendulum, crank, damper,
    ], start=1)),
}  # fmt: skip


def as_typed(answer, part):
    """@name stands for the letter of that option."""
    if isinstance(answer, sympy.Basic):
        return str(answer)
    if isinstance(answer, str) and "@" in answer:
        for letter, option in sorted(part.letters.items(), key=lambda each: -len(each[1])):
            answer = answer.replace(f"@{option}", letter)
    return answer


@pytest.mark.parametrize(
    ("problem", "by_hand"),
    [(f"{name}-{number:02}", each) for name in BY_HAND for number, each in BY_HAND[name].items()],
)
def test_answers_worked_by_hand_get_their_verdicts(problem, by_hand):
    faults = []
    for seed in range(4):
        key = drawer(seed).key(CATALOG.problem(problem))
        parts = {part.name: part for part in parts_of(key)}
        for sheet in by_hand(**key.variant.givens):
            answers = {name: as_typed(answer, parts[name]) for name, (answer, _) in sheet.items()}
            results = mark(key, answers).parts
            faults += [
                (
                    seed,
                    answers[name],
                    expected,
                    results[name].mistake or results[name].verdict,
                    results[name].message,
                )
                for name, (_, expected) in sheet.items()
                if (results[name].mistake or results[name].verdict) != expected
            ]
    assert not faults, "\n".join(map(str, faults))


def test_the_sets_use_the_kinds_that_suit_them_and_every_way_of_asking():
    keys = drawer(0).keys(CATALOG.select(["statistics", "calculus", "mechanics", "programming"], ""))
    parts = [part for key in keys for part in parts_of(key)]
    in_python = {"python", "python_function", "plot", "tests", "manual"}
    in_the_guide_only = {
        "residue",
        "base",
        "factorisation",
        "ratio",
        "inequality",
        "chemical",
    }
    assert {part.kind for part in parts} == set(KINDS) - in_the_guide_only - in_python
    assert {getattr(part.step, "form", None) for part in parts} >= {"expanded", "factored", "solved"}
    for setting in ("up_to", "unit_required", "figures_required", "partial", "arrays", "also", "plain"):
        assert any(getattr(part.step, setting, None) for part in parts), setting


def test_the_keys_earn_full_marks_in_a_notebook(tmp_path):
    require_isolation()
    room = Classroom(tmp_path, size=1, options=("--problems", "calculus,mechanics,programming"))
    parts = [part for line in room.do("key", "--json").lines for part in line["parts"].values()]
    answers = {
        part["variable"]: ("...\n" + part["answer"] if part["kind"] == "function" else repr(part["answer"]))
        for part in parts
    }
    assert "with a unit, to 3 significant figures, in quotes" in room.handout("001").read_text("utf-8")
    room.hand_in("001.ipynb", json.dumps(filled(room.handout("001"), answers)))
    results = [part for each in room.grade()["001"]["problems"].values() for part in each["parts"].values()]
    assert [part["verdict"] for part in results] == [
        "needs_review" if "rubric" in part else OK for part in parts
    ]
