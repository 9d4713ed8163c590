"""Times the cases of operations.ts in Python, and prints their milliseconds as JSON.

usage: python python_operations.py CASES_JSON
"""

import json
import sys
import timeit
from functools import partial

import pandas as pd

import alloyscope

session = alloyscope.Session()
session.load_model("pitting")
session.load_model("phase")


def measure_ms(command, request, table=None):
    """Uses the package's function if the command has one, and otherwise `Session.call`."""
    if hasattr(alloyscope, command):
        alloys = [request.pop("alloy")] if "alloy" in request else []
        arguments = [pd.read_csv(table)] if table else alloys
        function = partial(getattr(alloyscope, command), *arguments, **request)
    else:
        function = partial(session.call, command, request)
    return 1000 * min(timeit.repeat(function, number=1, repeat=3))


print(json.dumps([measure_ms(**case) for case in json.loads(sys.argv[1])]))
