"""The checks behind `workings verify`."""
