"""The sandbox's end of the line to the kernel. The bot never imports this: it is source for the sandbox.

Only JSON text crosses, since Monty alters other values on their way out. A rule can tamper with all of this, so the
other end trusts none of it.
"""

import json
from typing import Any, Callable  # noqa: UP035 (the sandbox has no collections.abc)

import nomic


def describe(rule: nomic.Rule) -> str:
    return json.dumps([rule.manifest, [repr(function) for function in rule.functions]])


def run(rule: nomic.Rule, send: Callable[[str], str], order: str) -> str:
    def call(method: str, arguments: list[Any]) -> Any:
        if method == "emit":
            event = arguments[0]
            arguments = [
                type(event).__name__,
                {name: getattr(event, name) for name in type(event).__dataclass_fields__},
            ]
        return json.loads(send(json.dumps([method, arguments], ensure_ascii=False)))

    hook, event, arguments, keywords, answers = json.loads(order)
    if event:
        arguments = [getattr(nomic, event)(**arguments[0])]
    answer = rule.functions[hook](nomic.Game(call), *arguments, **keywords)
    return json.dumps(answer if answers else None, ensure_ascii=False)
