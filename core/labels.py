"""Messages name settings as files and commands do. A page names them as its controls do."""

import re
from collections.abc import Mapping

_QUOTED_OR_NAME = re.compile(r"(?<!\w)'[^']*'|“[^”]*”|\b[a-z][a-z0-9_]*(?:\.\w+)*")
_HOST_SETTING = re.compile(r" \(PLAYBENCH_\w+\)")


def with_labels(message: str, labels: Mapping[str, str]) -> str:
    """A name that is also a plain word, such as "players", counts only at the start or among other names."""
    among_names = any(found in labels and "_" in found for found in _QUOTED_OR_NAME.findall(message))

    def labelled(found: re.Match[str]) -> str:
        name = found[0]
        listed = among_names and re.match(r",|\.|$| and | or | is ", message[found.end() :])
        named = name in labels and (not name.isalpha() or found.start() == 0 or listed)
        return f"“{labels[name]}”" if named else name

    return _HOST_SETTING.sub("", _QUOTED_OR_NAME.sub(labelled, message))
