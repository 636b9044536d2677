"""Brings a gradebook of an earlier format up to this release's. All that reads old stored data is here.

A step, `to_format_N`, is frozen once it is released. It has its own table definitions, works on plain JSON,
and uses nothing of the rest of the package, so that no later change can alter what it does.
"""
