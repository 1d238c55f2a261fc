"""Whole messages, such as a sheet, a saga or a page of the log."""
