"""Runs jobs in the sandboxes of a Dask cluster's workers."""
