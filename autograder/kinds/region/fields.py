"""The YAML fields of a step with `region:`."""

import re
from typing import Literal

from workings.solutions.definition.fields import Expression, Text
from workings.solutions.definition.step import Step


class Region(Step):
    """The numbers at which a condition holds, typed as inequalities or as intervals."""

    ask: Text
    region: Expression
    """A condition. The one name in it that is no given or step is the variable."""
    form: Literal["solved", "any"] | None = None
    """Without it, the answer must be solved if the question shows the inequality."""

    @property
    def own_names(self) -> frozenset[str]:
        # Which of these is the variable depends on the rest of the problem.
        return frozenset(re.findall(r"(?<![\w.])[A-Za-z]\w*(?![\w.(])", self.region))


FIELDS = Region
POSITION = 120
