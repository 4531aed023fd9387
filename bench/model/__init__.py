"""Fits the layout's model, and writes it as the tables of csrc/model/generated. `make model` runs it."""
