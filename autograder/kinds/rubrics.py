"""What the YAML fields of the kinds that have a `rubric` share."""

from typing import Any

from workings.solutions.definition.yaml_source import Source


def with_a_point_an_item(step: Any) -> Any:
    """Unless the author states its points, a step is worth one for each item of its rubric."""
    if isinstance(step.get("rubric"), list) and step["rubric"]:
        return {Source("points"): len(step["rubric"]), **step}
    return step
