"""How each kind of answer is read and judged. Each module names its marker MARKER."""
