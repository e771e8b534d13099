"""Loads releases, in order and through one cache, as their cards say to. Prints what each loader found."""

import contextlib
import gzip
import json
import re
import sys
from pathlib import Path

import datasets
import duckdb


def written_rows(release, table, split):
    for path in sorted(release.glob(f"data/{table}/{split}-*.jsonl.gz")):
        with gzip.open(path, "rb") as lines:
            yield from map(json.loads, lines)


def rows_equal_in_datasets(release, table):
    """For each split, how many of the loaded rows equal the file's row at the same position."""
    loaded = datasets.load_dataset(str(release), table)
    return {
        split: sum(a == b for a, b in zip(rows, written_rows(release, table, split), strict=True))
        for split, rows in loaded.items()
    }


def rows_in_duckdb(database, table):
    # Counting whole rows makes DuckDB convert every column to its declared type.
    return dict(database.sql(f"SELECT split, count(to_json(t)) FROM {table} t GROUP BY split").fetchall())


def load(release):
    card = (release / "README.md").read_text(encoding="utf-8")
    tables = datasets.get_dataset_config_names(str(release))
    found = {"datasets": {table: rows_equal_in_datasets(release, table) for table in tables}}
    with contextlib.chdir(release), duckdb.connect() as database:
        for snippet in re.findall(r"^```sql\n(.*?)^```$", card, re.MULTILINE | re.DOTALL):
            found["query_rows"] = len(database.execute(snippet).fetchall())
        found["duckdb"] = {table: rows_in_duckdb(database, table) for table in tables}
        names = {}
        exec(re.search(r"^```python\n(.*?)^```$", card, re.MULTILINE | re.DOTALL)[1], names)  # noqa: S102
        found["snippet_novels"] = sum(names["novels"].num_rows.values())
    return found


print(json.dumps([load(Path(folder)) for folder in sys.argv[1:]]))
