"""A function of the language is declared once, and other files derive their tables from that."""

import ast
from collections import Counter
from pathlib import Path

import pytest

from workings.solutions.language.library import GROUPS, NAMED

ROOT = Path(__file__).parents[3]
DECLARATIONS = ROOT / "solutions" / "language" / "functions"
# These are also the values of settings, or the names of groups in a pattern.
ORDINARY_WORDS = {"any", "binary", "hex", "octal", "set", "sign"}
# The other places that may name a function, by the reason that they may.
EXEMPT = {
    "another platform's formulas are translated into ours": {
        "workings/platforms/importing/banks/readers/canvas_formulas.py": "max min",
        "workings/platforms/importing/banks/readers/formulas.py": (
            "abs acos acosh arg arrange asin asinh atan atanh ceil choose cos cosh cot csc degrees exp "
            "factorial floor join ln log log10 max mean median min mod radians round sec sin sinh sqrt "
            "sum tan tanh"
        ),
        "workings/platforms/importing/banks/readers/own_exports.py": "sort",
    },
    "a rewrite rule is about a pattern of several operations, and belongs to no one of them": {
        "solutions/exact_form.py": "exp ln sqrt",
        "solutions/formulas/equivalence.py": "abs choose factorial",
        "solutions/formulas/simplicity.py": "exp",
        "solutions/formulas/terms.py": "exp sqrt",
        "solutions/language/per_entry.py": "abs argmax at cumsum det im inverse join max product re sqrt sum",
        "solutions/language/printing.py": "at complex cos sin sum tan",
        "solutions/language/tidy_formula.py": "exp",
        "solutions/ranges/error_propagation.py": "len sum",
        "solutions/ranges/kept_figures.py": "exp",
        "solutions/ranges/rewrite_rules.py": "correlation exp len ln log log10 log2 sqrt sum",
        "autograder/kinds/number/forms.py": "cbrt exp ln sqrt",
    },
    "students have a notation for it, such as √, |x|, 5C2 or a log with no base": {
        "solutions/language/library.py": "log",
        "autograder/notebooks/values.py": "ln",
        "autograder/reading/notation/arithmetic.py": "ln log",
        "autograder/reading/notation/grammar.py": "abs cbrt ceil floor ln log radians sqrt",
        "autograder/reading/notation/questions.py": "choose cos factorial ln log sin sqrt tan",
        "autograder/reading/notation/scanner.py": "arrange choose log sqrt",
        "autograder/reading/notation/vocabulary.py": "cbrt choose factorial log10 log2 sqrt",
        "autograder/reading/typed_text.py": "ln",
    },
    "it is syntax as much as a function: it indexes, measures, differentiates or builds a value": {
        "solutions/formulas/binding.py": "at derivative",
        "solutions/rendering/filled_text.py": "at",
        "generators/verification/hidden_givens.py": "len",
        "autograder/kinds/complex/part.py": "complex",
        "autograder/kinds/formula/part.py": "at derivative",
        "autograder/reading/notation/complexes.py": "complex sqrt",
    },
    "working by hand has a layout or a notation of its own for it, which no formula can declare": {
        "solutions/explaining/clues.py": "at derivative roots",
        "solutions/explaining/dependencies.py": "at join",
        "solutions/explaining/first_lines.py": "at cumsum join len product sort sum",
        "solutions/explaining/integration.py": "abs cos exp ln sin",
        "solutions/explaining/latex_outline.py": "complex",
        "solutions/explaining/plain_steps.py": "at cumsum join product sum",
        "solutions/explaining/layout.py": "at complex derivative det join rank roots sum",
        "solutions/explaining/routes.py": "derivative",
        "solutions/explaining/solving.py": "abs acos asin atan cos exp ln log10 log2 sin sqrt tan",
        "solutions/explaining/unworked.py": "all at complex derivative join len roots sum",
        "solutions/explaining/wording.py": "at transpose",
        "autograder/kinds/number/part.py": "sqrt",
    },
    "a slip, or a move in a student's algebra, is about how people see it": {
        "autograder/diagnosis/candidates.py": "round",
        "autograder/diagnosis/edits.py": "abs all argmin column degrees exp ln radians reverse sqrt "
        "transpose",
        "autograder/diagnosis/expression_pieces.py": "arrange choose factorial",
        "autograder/diagnosis/shown_working.py": "arrange choose",
        "autograder/diagnosis/wording.py": "arrange choose factorial",
        "autograder/diagnosis/wrong_formulas.py": "at derivative",
        "autograder/kinds/working/following/asides.py": "abs",
        "autograder/kinds/working/following/explanations.py": "abs sqrt",
        "autograder/kinds/working/following/final_lines.py": "exp",
        "autograder/kinds/working/following/solution_sets.py": "abs sqrt",
        "autograder/kinds/working/following/solving.py": "abs",
        "autograder/kinds/working/model/simplifying.py": "sqrt",
        "autograder/kinds/working/model/solving.py": "abs sqrt",
        "autograder/kinds/working/model/undoing.py": "abs cbrt exp ln log log10 log2 sqrt",
        "autograder/reading/lines/relations.py": "ln log",
        "autograder/reading/lines/wording.py": "log",
    },
    "it is a fast path, and any other function falls back on its declaration": {
        "autograder/diagnosis/float_program.py": "abs cos cumsum exp len ln log10 log2 row_sums sin sqrt sum "
        "transpose",
    },
    "the file only writes an expression that calls it": {
        "solutions/formulas/intervals.py": "sqrt",
        "autograder/kinds/function/model_answer.py": "round",
        "autograder/kinds/residue/fields.py": "mod",
        "workings/demo/simulation.py": "ceil cumsum exp log10 log2 sqrt sum",
    },
    "an answer that it gives has no order or no scale of its own": {
        "autograder/kinds/direction/part.py": "at eigenspace",
        "autograder/kinds/numbers/marker.py": "complex_eigenvalues",
        "autograder/kinds/numbers/part.py": "complex_eigenvalues eigenvalues",
    },
    "the word is another library's": {"autograder/kinds/plot/probes.py": "all"},
}


def functions_named_in(source):
    """As a string of its own, as the start of a call in one, or in a string that only lists functions."""
    found = set()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            words = set(node.value.split())
            found |= words if len(words) > 1 and words <= set(NAMED) else {node.value.partition("(")[0]}
    return found & set(NAMED) - ORDINARY_WORDS


@pytest.mark.parametrize("source", ['{"tanh": 1}', 'f("tanh(x)")', '"tanh any".split()'])
def test_the_search_finds_a_name(source):
    assert functions_named_in(source) == {"tanh"}


def test_no_function_is_declared_twice():
    counts = Counter(each.name for group in GROUPS.values() for each in group)
    assert [name for name, count in counts.items() if count > 1] == []


def test_only_its_declaration_names_a_function():
    found = {}
    for folder in ("solutions", "generators", "autograder", "workings"):
        for path in (ROOT / folder).rglob("*.py"):
            source = path.read_text(encoding="utf-8")
            # Where no expression is handled, "mean" and "first" are only words.
            has_expressions = "solutions.language" in source or "reading.notation" in source
            if has_expressions and path.parent != DECLARATIONS and (names := functions_named_in(source)):
                found[path.relative_to(ROOT).as_posix()] = " ".join(sorted(names))
    assert found == {path: names for files in EXEMPT.values() for path, names in files.items()}


def test_a_function_that_students_can_type_can_be_compared_to_100_digits():
    lacking = [
        name for name, each in NAMED.items() if each.typed and callable(each.body) and not each.precise
    ]
    assert lacking == []
