"""Market-basket analysis from a file, on the basketry dbt project."""
