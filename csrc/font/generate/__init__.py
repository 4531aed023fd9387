"""Writes the tables that ../tables.h declares."""
