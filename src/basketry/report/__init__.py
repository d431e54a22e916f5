"""report.html: one file, with its data, styles and libraries inside."""

from basketry.report.page import write_report

__all__ = ["write_report"]
