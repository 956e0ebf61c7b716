"""The benchmark cases, a file for each."""
