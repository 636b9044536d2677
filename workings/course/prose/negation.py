"""Finds where two English answers say opposite things. A sentence model puts such a pair close together."""

import re
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

_DENIAL = re.compile(
    "no|not|never|none|neither|nor|nothing|without|cannot|hardly|barely|fail(s|ed)?"
    "|(do|does|did|is|are|was|were|ca|wo|would|could|should|has|have)nt"
)
_FILLER = re.compile(
    "a|an|the|it|its|they|them|their|this|that|these|those|there|to|of|in|on|at|by|for|with|as|from|be|is"
    "|are|was|were|been|do|does|did|have|has|had|can|will|would|get|gets|any|all|really|actually|always"
    "|even|you"
)
# The two ends of each scale. A word counts as its scale, at its own end.
_SCALES = {
    "size": (
        r"more|most|high(er|est)?|larg(e|er|est)|big(ger|gest)?|great(er|est)|long(er|est)|wid(e|er|ens?)"
        r"|increas\w+|ris(e|es|ing)|rais\w+|grow\w*|up|above|max(imum)?|stretch\w*|>",
        r"less|least|fewer|low(er|est|ers)?|small(er|est)?|short(er|est)|narrow\w*|decreas\w+|fall\w*"
        r"|drops?|reduc\w+|shrink\w*|down|below|min(imum)?|compress\w*|<",
    ),
    "change": (
        r"chang\w+|differ\w*|revers\w+|flip\w*|swap\w*",
        r"same|unchanged|constant|identical|preserv\w+",
    ),
    "shape": (r"sharp\w*|peak\w*", r"flat\w*|uniform"),
    "sign": (r"positive", r"negative"),
    "truth": (r"true|yes|right|correct|better|best", r"false|wrong|incorrect|worse|worst"),
    "order": (r"before|first|earlier", r"after|last|later"),
    "speed": (r"fast\w*|quick\w*", r"slow\w*"),
}
_ENDS = [
    (re.compile(words), scale, is_upper)
    for scale, ends in _SCALES.items()
    for words, is_upper in zip(ends, (True, False), strict=True)
]
_CLAUSE_END = re.compile(r"[.,;:!?()]|\b(?:and|but|so|because|since|while|whereas|which|if|when)\b")
_NEGATIVE_PREFIX = re.compile(
    r"^(?:un(?!der|i|til|less)|non|im(?=p[or][sb])|in(?=dep|val|fin|eff|acc|cons))(?=\w{3})"
)
# How many words a negation reaches, not counting fillers.
_REACH = 2
_STEM = 5


class Claim(NamedTuple):
    stem: str
    # Its scale, or else the stem again.
    topic: str
    is_affirmed: bool


@lru_cache(maxsize=4096)
def claims_of(text: str) -> Counter[Claim]:
    """One for each word that carries meaning."""
    claims = Counter[Claim]()
    for clause in _CLAUSE_END.split(re.sub("['’]", "", text.casefold())):
        reach = 0
        for word in re.findall(r"\w+|[<>]", clause):
            if _DENIAL.fullmatch(word):
                reach = _REACH
            elif not _FILLER.fullmatch(word):
                claim = _plainly(word)
                claims[claim._replace(is_affirmed=claim.is_affirmed != (reach > 0))] += 1
                reach -= 1
    return claims


def _plainly(word: str) -> Claim:
    root = _NEGATIVE_PREFIX.sub("", word)
    stem = re.sub("(?<=...)(ing|ed|es|s|e)$", "", root)[:_STEM]
    for words, scale, is_upper in _ENDS:
        if words.fullmatch(word):
            return Claim(stem, scale, is_upper)
    return Claim(stem, stem, root == word)


def are_opposed(one: str, other: str) -> bool:
    """Once all that they share is taken away, one affirms something that the other denies."""
    first, second = claims_of(one), claims_of(other)
    reversed_ = {(each.topic, not each.is_affirmed) for each in first - second}
    return any((each.topic, each.is_affirmed) in reversed_ for each in second - first)
