"""Files, times, progress and the other small things that every package needs."""
