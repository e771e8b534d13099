import { feedsRelease, termsOf } from "../../licensing/terms.ts";
import { type Column, type ColumnType, columnsOf, type Scalar } from "../../tables/columns.ts";
import type { Contents, TableSummary } from "../contents.ts";
import { PURPOSE, simulatedSentence } from "../sections/overview.ts";

const CROISSANT_TERMS = `citeAs column extract field fileObject fileProperty fileSet format includes isLiveDataset
  jsonPath key md5 parentField path recordSet references regex repeated replace separator source subField transform`;

const CONTEXT = {
  "@language": "en",
  "@vocab": "https://schema.org/",
  sc: "https://schema.org/",
  cr: "http://mlcommons.org/croissant/",
  rai: "http://mlcommons.org/croissant/RAI/",
  dct: "http://purl.org/dc/terms/",
  conformsTo: "dct:conformsTo",
  data: { "@id": "cr:data", "@type": "@json" },
  dataType: { "@id": "cr:dataType", "@type": "@vocab" },
  examples: { "@id": "cr:examples", "@type": "@json" },
  ...Object.fromEntries(CROISSANT_TERMS.split(/\s+/).map((term) => [term, `cr:${term}`])),
};

const DATA_TYPES: Record<Scalar, string> = {
  string: "sc:Text",
  integer: "sc:Integer",
  number: "sc:Float",
  boolean: "sc:Boolean",
};

export function croissantOf(contents: Contents): object {
  const { manifest, tables, samples } = contents;
  const licenses = manifest.sources
    .filter((source) => source.fetched && feedsRelease(source))
    .flatMap(({ license }) => termsOf(license.spdx).licenses);
  return {
    "@context": CONTEXT,
    "@type": "sc:Dataset",
    conformsTo: "http://mlcommons.org/croissant/1.0",
    name: manifest.dataset,
    version: manifest.version,
    identifier: manifest.release_digest,
    description: `${simulatedSentence(contents)} ${PURPOSE} All the licences listed apply together: see LICENSES.md.`,
    inLanguage: samples.languages,
    license: [...new Set(licenses)].map(licenseReference),
    distribution: tables.map(fileSet),
    recordSet: tables.map(recordSet),
  };
}

function licenseReference(id: string): string | object {
  const unlisted = /LicenseRef-|^NOASSERTION$|^NONE$/.test(id);
  return unlisted ? { "@type": "sc:CreativeWork", name: id } : `https://spdx.org/licenses/${id}.html`;
}

function fileSet({ table: { name: table } }: TableSummary): object {
  return {
    "@type": "cr:FileSet",
    "@id": `${table}-files`,
    name: `${table}-files`,
    description: "Gzipped JSON lines. SHA256SUMS has each file's checksum.",
    encodingFormat: "application/jsonlines",
    includes: `data/${table}/*.jsonl.gz`,
  };
}

function recordSet({ table: { name: table, meaning, schema } }: TableSummary): object {
  const split = {
    "@type": "cr:Field",
    "@id": `${table}/split`,
    name: "split",
    dataType: "sc:Text",
    source: {
      fileSet: { "@id": `${table}-files` },
      extract: { fileProperty: "filename" },
      transform: { regex: "^(train|validation|test)-" },
    },
  };
  return {
    "@type": "cr:RecordSet",
    "@id": table,
    name: table,
    description: `${meaning}.`,
    field: [...columnsOf(schema).map((column) => field(table, [], column)), split],
  };
}

function field(table: string, parents: string[], { name, description, type }: Column): object {
  const path = [...parents, name];
  const item = itemOf(type);
  const common = {
    "@type": "cr:Field",
    "@id": [table, ...path].join("/"),
    name,
    description,
    repeated: item === type ? undefined : true,
  };
  if (typeof item !== "string")
    return { ...common, subField: item.struct.map((column) => field(table, path, column)) };
  const [column, ...inside] = path;
  const source = {
    fileSet: { "@id": `${table}-files` },
    extract: { column },
    transform: inside.length > 0 ? { jsonPath: inside.join(".") } : undefined,
  };
  return { ...common, dataType: DATA_TYPES[item], source };
}

function itemOf(type: ColumnType): Scalar | { struct: Column[] } {
  return typeof type !== "string" && "list" in type ? itemOf(type.list) : type;
}
