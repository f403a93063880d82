"""Validates files against the JSON Schema, for schema_test.cc to compare with the loader.

usage: schema_verdicts.py SCHEMA files FILE...   prints what is wrong with each file
       schema_verdicts.py SCHEMA damage FILE     prints "1 JSON" or "0 JSON" for each damaged copy
"""

import json
import re
import sys

import jsonschema
import yaml


class Loader(yaml.SafeLoader):
    """Reads YAML 1.2 as editors do, in which `on` and `no` are text."""


BOOL = "tag:yaml.org,2002:bool"
Loader.yaml_implicit_resolvers = {
    first: [(tag, re.compile("^(true|false)$") if tag == BOOL else form) for tag, form in forms]
    for first, forms in yaml.SafeLoader.yaml_implicit_resolvers.items()
}


def load(path):
    with open(path, encoding="utf-8") as file:
        return yaml.load(file, Loader)


def damaged(value):
    """Yields the value with one part of another shape, or with a key more or less."""
    yield from (None, "odd", [{"odd": 1}], {"odd": [{}]})
    if isinstance(value, list):
        for i, entry in enumerate(value):
            yield from (value[:i] + [other] + value[i + 1 :] for other in damaged(entry))
    if isinstance(value, dict):
        yield {**value, "odd": [{}]}
        for key, entry in value.items():
            yield {kept: value[kept] for kept in value if kept != key}
            yield from ({**value, key: other} for other in damaged(entry))


schema_path, task, *paths = sys.argv[1:]
with open(schema_path, encoding="utf-8") as schema_file:
    schema = json.load(schema_file)
jsonschema.Draft7Validator.check_schema(schema)
validator = jsonschema.Draft7Validator(schema)

if task == "files":
    for path in paths:
        for error in validator.iter_errors(load(path)):
            print(path, list(error.path), error.message)
else:
    sound = load(paths[0])
    # Sections are validated apart from each other, so only the damaged one needs it.
    for key, section in sound.items():
        for other in damaged(section):
            print(int(validator.is_valid({key: other})), json.dumps({**sound, key: other}))
