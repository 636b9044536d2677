"""Small otter and nbgrader notebooks, and a class that works them."""

import json

from classroom import run

DOT = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="


def raw(source):
    return {"cell_type": "raw", "metadata": {}, "source": source}


def text(source, **nbgrader):
    return {"cell_type": "markdown", "metadata": {"nbgrader": nbgrader}, "source": source}


def code(source, output=None, **nbgrader):
    outputs = [{"output_type": "execute_result", "data": {"text/plain": [output]}}] if output else []
    return text(source, **nbgrader) | {"cell_type": "code", "execution_count": 1, "outputs": outputs}


def question(settings, wording, solution, tests=()):
    tested = [raw("# BEGIN TESTS"), *tests, raw("# END TESTS")] if tests else []
    solved = [raw("# BEGIN SOLUTION"), solution, raw("# END SOLUTION")]
    return [raw(f"# BEGIN QUESTION\n{settings}"), text(wording), *solved, *tested, raw("# END QUESTION")]


def configured(settings, source, output=None):
    return code(f'""" # BEGIN TEST CONFIG\n{settings}\n""" # END TEST CONFIG\n{source}', output)


def notebook(cells, language="python"):
    return json.dumps({"cells": cells, "metadata": {"kernelspec": {"language": language}}, "nbformat": 4})


OTTER = [
    raw("# ASSIGNMENT CONFIG\nfiles: [data/ages.txt]\nsolutions_pdf: true"),
    text("# Doubling\n\nBraces stay: {{ x }} and $\\frac{{a}}{b}$.\n\n![](attachment:dot.png)")
    | {"attachments": {"dot.png": {"image/png": DOT}}},
    code("import otter\nages = [int(each) for each in open('data/ages.txt')]"),
    *question(
        "name: q1\npoints: 4",
        "Write `double`.",
        code("def double(x):\n    return x + x + 0 * 111 # SOLUTION"),
        [
            configured("points: 1\nfailure_message: Try zero.", "double(0)", "0"),
            code("double(2)", "4"),
            code("# HIDDEN\ndouble(-777)", "-1554"),
        ],
    ),
    *question(
        "name: q2",
        "Double the total age.",
        code("total = double(sum(ages)) # SOLUTION"),
        [code("total == 60", "True"), code("assert total > 0")],
    ),
    code("total = None"),
    *question("name: why\nmanual: true\npoints: 2", "Why {{ so }}?", text("Because of 999.")),
]
NBGRADER = [
    text("Halve things."),
    code("LIMIT = 10", locked=True),
    code(
        "def half(x):\n    ### BEGIN SOLUTION\n    return x / 2 + 0 * 111\n    ### END SOLUTION",
        solution=True,
        grade_id="half",
    ),
    code(
        "assert half(LIMIT) == 5\n### BEGIN HIDDEN TESTS\nassert half(777) == 388.5\n### END HIDDEN TESTS",
        grade=True,
        points=2,
    ),
    code("numbers = [2, 3, 5]"),
    code("sum(half(n) * 2 == n for n in numbers)", grade=True, points=3),
    text("Show it."),
    code("print(half(999))", solution=True, grade=True, points=1, grade_id="show"),
    text("Be tidy.\n=== BEGIN MARK SCHEME ===\nTake 777 off.\n=== END MARK SCHEME ===", task=True, points=1),
]


class ImportedCourse:
    def __init__(self, folder, cells, students=1):
        self.folder, self.course = folder, folder / "course"
        (folder / "data").mkdir()
        (folder / "data" / "ages.txt").write_text("10\n20\n")
        (folder / "master.ipynb").write_text(notebook(cells))
        run("init", self.course, "--run-python")
        self.told = run("import", self.course, folder / "master.ipynb", "--set", "own").err
        self.problem = self.course / "problems" / "own" / "own-01.yaml"
        rows = "".join(f"{n},Simulated {n},s{n}@example.edu\n" for n in range(students))
        (folder / "roster.csv").write_text(f"id,name,email\n{rows}")
        run("generate", self.course, "-a", "hw", "--set", "own", "--roster", folder / "roster.csv")

    def handout(self, student=0, **answers):
        found = json.loads((self.course / "hw" / "handouts" / f"{student}.ipynb").read_text())
        for cell in found["cells"]:
            cell["source"] = "".join(cell["source"])
            if (name := cell["id"].removeprefix("q1_").removesuffix("-answer-1")) in answers:
                cell["source"] = cell["source"].partition("\n")[0] + "\n" + answers[name]
        return found

    def graded(self, handouts):
        """Each student's parts."""
        (inbox := self.folder / "inbox").mkdir(exist_ok=True)
        for student, each in enumerate(handouts):
            (inbox / f"{student}.ipynb").write_text(json.dumps(each))
        run("grade", self.course, inbox, "-a", "hw")
        students = json.loads((self.course / "hw" / "reports" / "grades.json").read_text())["students"]
        return {int(each["id"]): each["problems"]["own-01"]["parts"] for each in students if each["problems"]}

    def marked(self, **answers):
        line = json.dumps({"problem": "own-01", "seed": 1, "answers": answers})
        return run("mark", "--course", self.course, stdin=line).lines[0]["parts"]
