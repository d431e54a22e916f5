"""The dbt project's messages name its vars. Someone on the command line knows them as flags."""

import re

_RENAMED = {"basket_id": "basket", "customer_id": "customer", "item_id": "item", "levels": "level"}


def with_flags(message: str) -> str:
    """Call each setting by its flag. What stands in double quotes is the user's, and stays."""

    def flag(match: re.Match[str]) -> str:
        return "--" + _RENAMED.get(match[1], match[1]).replace("_", "-") if match[1] else match[0]

    return re.sub(r'"[^"]*"|\bbasketry_(\w+)', flag, message)
