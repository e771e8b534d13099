"""Loads a release through its croissant.json, and prints the fields that differ from the JSON lines."""

import gzip
import json
import sys
from pathlib import Path

import mlcroissant
from huggingface_hub import DatasetCard

release = Path(sys.argv[1])
dataset = mlcroissant.Dataset(jsonld=release / "croissant.json")


def plain(value):
    if isinstance(value, dict):
        return {name: plain(inner) for name, inner in value.items()}
    if isinstance(value, list):
        return [plain(inner) for inner in value]
    if isinstance(value, float):
        # pandas reads 0.6 as 0.6000000000000001.
        return round(value, 9)
    return value.decode() if isinstance(value, bytes) else value


def due(field, value):
    def leaves(item):
        found = {}
        for inner in field["subField"]:
            found[inner["@id"]] = item
            for name in inner["name"].split("."):
                found[inner["@id"]] = found[inner["@id"]] and found[inner["@id"]][name]
        return found

    if "subField" not in field:
        return value
    return [leaves(item) for item in value] if field.get("repeated") else leaves(value)


wrong, compared = {}, 0
for table in json.loads((release / "croissant.json").read_text())["recordSet"]:
    name = table["@id"]
    files = sorted((release / "data" / name).glob("*.jsonl.gz"))
    rows = [
        {**json.loads(line), "split": file.name.split("-")[0]}
        for file in files
        for line in gzip.decompress(file.read_bytes()).splitlines()
    ]
    for row, record in zip(rows, dataset.records(name), strict=True):
        for field in table["field"]:
            compared += 1
            found, expected = plain(record.get(field["@id"])), plain(due(field, row[field["name"]]))
            if found != expected:
                wrong.setdefault(field["@id"], [repr(found)[:200], repr(expected)[:200]])

card = DatasetCard.load(release / "README.md").data
issues = dataset.metadata.ctx.issues
print(
    json.dumps(
        {"wrong": wrong, "compared": compared, "warnings": sorted(issues.warnings), "card": card.to_dict()}
    )
)
