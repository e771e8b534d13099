import { Publication } from "../../../schemas/release.ts";
import { drawnOn, feedsRelease, termsOf } from "../../licensing/terms.ts";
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
  const licenses = drawnOn(manifest)
    .filter(feedsRelease)
    .flatMap(({ license }) => termsOf(license.spdx).licenses);
  const publication = Publication.optional().parse(manifest.parameters.publication);
  return {
    "@context": CONTEXT,
    "@type": "sc:Dataset",
    conformsTo: "http://mlcommons.org/croissant/1.0",
    name: manifest.dataset,
    version: manifest.version,
    url: publication?.url,
    creator: publication && { "@type": "sc:Organization", name: publication.creator },
    datePublished: publication?.date,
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
    description: `${meaning}. Most nested lists are not described here: see schemas/${table}.json.`,
    field: [...columnsOf(schema).flatMap((column) => field(table, column)), split],
  };
}

type Leaf = { path: string[]; description?: string; type: Scalar; repeated: boolean };

/** A list within a list is left out: mlcroissant gives it as empty, with no error. */
function leavesOf({ description, type }: Column, path: string[], inList: boolean): Leaf[] {
  const isList = typeof type !== "string" && "list" in type;
  const item: ColumnType = isList ? type.list : type;
  if (isList && inList) return [];
  if (typeof item === "string") return [{ path, description, type: item, repeated: isList }];
  // It maps a path over a list only where the list is the whole column.
  if ("list" in item || (isList && path.length > 0)) return [];
  return item.struct.flatMap((column) => leavesOf(column, [...path, column.name], inList || isList));
}

/** All of a column's leaves are its own subfields, however deep they lie, because mlcroissant nests only once. */
function field(table: string, column: Column): object[] {
  const { name, description, type } = column;
  const node = (path: string[]): object => ({
    "@type": "cr:Field",
    "@id": [table, name, ...path].join("/"),
    name: path.join(".") || name,
  });
  const leaves = leavesOf(column, [], false);
  const fields = leaves.map(({ path, description, type, repeated }) => ({
    ...node(path),
    description,
    repeated: repeated || undefined,
    dataType: DATA_TYPES[type],
    source: {
      fileSet: { "@id": `${table}-files` },
      extract: { column: name },
      transform: path.length > 0 ? { jsonPath: path.join(".") } : undefined,
    },
  }));
  if (leaves.every(({ path }) => path.length === 0)) return fields;
  const repeated = (typeof type !== "string" && "list" in type) || undefined;
  return [{ ...node([]), description, repeated, subField: fields }];
}
