"""Simulated students who work every numeric problem by hand, in `decimal`, with nothing from workings.

page = work("temperature-05", {"scores": [1, 0], "T": 0.5}, Student(mistake="skipped_temperature"))
page.answers  # {"scaled": "1.0000, 0.0000", ...}
"""
