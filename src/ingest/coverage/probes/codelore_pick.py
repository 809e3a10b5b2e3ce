"""A pytest plugin that keeps the tests named in a file.

On a command line there is no room for thousands of ids, and one id that has since changed stops the whole run.
"""
import json
import os

import pytest


def pytest_addoption(parser):
    parser.addoption("--codelore-picks", help="a JSON file with the `run` and `skip` lists of [path, name]")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    with open(config.getoption("--codelore-picks"), encoding="utf-8") as file:
        picks = json.load(file)
    keys = {item: (os.path.realpath(item.path), item.nodeid.partition("::")[2]) for item in items}
    present = set(keys.values())
    skipped = {(os.path.realpath(path), name) for path, name in picks["skip"]}

    picked = set()
    for path, name in picks["run"]:
        path = os.path.realpath(path)
        # Where a case is gone, the function's other cases stand in for it.
        picked.add((path, name if (path, name) in present else function_of(name)))

    def is_picked(item):
        path, name = keys[item]
        return keys[item] not in skipped and any((path, each) in picked for each in (name, function_of(name), ""))

    config.hook.pytest_deselected(items=[item for item in items if not is_picked(item)])
    items[:] = filter(is_picked, items)


def function_of(name):
    return name.partition("[")[0]
