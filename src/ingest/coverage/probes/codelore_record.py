"""A pytest plugin that measures each test with coverage.py, whatever the project's coverage settings are.

Each process leaves a coverage file whose contexts are numbers, and a report that says what each number stands for.
"""
import json
import os
import re
import sys
import uuid
from collections import defaultdict

import pytest

NARROWS = re.compile(r"-[km]|--(deselect|lf|last-failed|sw|stepwise)")


@pytest.hookimpl(hookwrapper=True, tryfirst=True)
def pytest_load_initial_conftests(early_config):
    # Of all child processes only xdist's workers record. A pytest that a test starts is none of the suite.
    claim = os.environ.get("PYTEST_XDIST_WORKER", "main")
    if os.environ.get("CODELORE_PYTEST_CLAIM") != claim:
        os.environ["CODELORE_PYTEST_CLAIM"] = claim
        # A thread has one tracer, so pytest-cov has to sit this run out.
        early_config.known_args_namespace.cov_source = []
        early_config.pluginmanager.register(Recorder(), "codelore-recorder")
    yield


class Recorder:
    def __init__(self):
        self.base = os.path.join(os.environ["CODELORE_PROBE_OUT"], uuid.uuid4().hex)
        self.tests = {}
        self.case_counts = {}
        self.left_out = defaultdict(list)
        self.users = defaultdict(list)
        self.contexts = {}
        self.current = None
        self.test = None
        self.interpreter = {"python": sys.executable, "pythonPath": os.environ.get("PYTHONPATH", "")}
        self.coverage = self.start()
        self.enter(("start",))

    def start(self):
        try:
            import coverage
        except ImportError:
            problem = f"recording needs the coverage package: run `{sys.executable} -m pip install coverage`"
            self.report([{"problem": problem}])
            raise pytest.UsageError(problem) from None
        concurrency = coverage.Coverage(data_file=None).get_option("run:concurrency")
        measurer = coverage.Coverage(
            config_file=False,
            data_file=None,  # In memory, or the file would be opened and written once for each test.
            include=[os.path.join(os.environ["CODELORE_PROBE_ROOT"], "*")],
            omit=["*/site-packages/*"],
            concurrency=[name for name in concurrency if name != "multiprocessing"] or None,
        )
        measurer.set_option("run:disable_warnings", ["no-data-collected", "already-imported", "no-ctracer"])
        measurer.start()
        return measurer

    def pytest_collection_finish(self, session):
        # Only where warnings are errors does a file that is left open fail a test, and then often the next one.
        filters = [*session.config.getini("filterwarnings"), *(session.config.getoption("pythonwarnings", None) or ())]
        if "error" in filters:
            sys.addaudithook(self.notice_open)

    def notice_open(self, event, arguments):
        if event == "open" and self.test and not str(arguments[0]).endswith((".py", ".pyc", ".mo")):
            self.test["mayLeak"] = True

    def pytest_deselected(self, items):
        # What the project's own settings leave out will be left out next time too, as if it had been skipped.
        config = items[0].config if items else None
        if config and config.option.markexpr and not any(NARROWS.match(str(word)) for word in config.invocation_params.args):
            for item in items:
                self.left_out[function_of(item)].append(item)

    def enter(self, key):
        """Credits what runs from now on to `key`, and returns the key before it."""
        previous, self.current = self.current, key
        self.coverage.switch_context(str(self.contexts.setdefault(key, len(self.contexts))))
        return previous

    @pytest.hookimpl(hookwrapper=True)
    def pytest_make_collect_report(self, collector):
        if isinstance(collector, pytest.File):
            self.enter(("file", str(collector.path)))
        report = (yield).get_result()
        counts = defaultdict(int)
        for item in report.result:
            counts[function_of(item)] += 1
        self.case_counts.update(counts)

    @pytest.hookimpl(hookwrapper=True)
    def pytest_fixture_setup(self, fixturedef):
        # A wider fixture runs once, in the first test that needs it, on behalf of all that do.
        previous = self.enter(("fixture", fixturedef.argname)) if fixturedef.scope != "function" else None
        yield
        if previous:
            self.enter(previous)

    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtest_protocol(self, item):
        self.test = self.tests.setdefault(item.nodeid, {
            "path": str(item.path),
            "name": name_of(item),
            "cases": self.case_counts.get(function_of(item), 1),
            "outcome": "failed",  # Until it is seen to end.
        })
        self.users["file", str(item.path)].append(self.test)
        self.enter(("test", item.nodeid))
        yield

    def pytest_runtest_makereport(self, item, call):
        if call.when == "call":
            request = getattr(item, "_request", None)
            for name in request.fixturenames if request else ():
                self.users["fixture", name].append(self.test)

    def pytest_runtest_logreport(self, report):
        test = self.tests.get(report.nodeid)
        if test and (report.when == "call" or not report.passed):
            test["outcome"] = "passed" if hasattr(report, "wasxfail") and not report.failed else report.outcome

    def pytest_unconfigure(self):
        self.coverage.stop()
        data = self.coverage.get_data()
        type(data)(self.base + ".coverage").update(data)
        runs = [
            {"context": str(number), "test": self.tests[key[1]]}
            if key[0] == "test"
            else {"context": str(number), "serves": [[test["path"], test["name"]] for test in self.users[key]]}
            for key, number in self.contexts.items()
        ]
        left_out = [
            {"test": skipped_function(items[0])}
            for function, items in self.left_out.items()
            if len(items) == self.case_counts.get(function)
        ]
        self.report([{"interpreter": self.interpreter}, *runs, *left_out])

    def report(self, entries):
        with open(self.base + ".jsonl", "w", encoding="utf-8") as file:
            file.writelines(json.dumps(entry) + "\n" for entry in entries)


def function_of(item):
    return item.parent.nodeid, getattr(item, "originalname", item.name)


def name_of(item):
    return item.nodeid.partition("::")[2]


def skipped_function(item):
    return {"path": str(item.path), "name": name_of(item).partition("[")[0], "cases": 1, "outcome": "skipped"}
