"""The version of the marking rules, which is stored with every marking.

Raise it in any release that could give an answer another verdict or score. Releases 0.1 and 0.2 had 1 and 2.
"""

VERSION = 3
