"""Scorers of quality. Each takes a folder of labelled files: `python -m bench.score.text FOLDER`."""
