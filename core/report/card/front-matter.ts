// The YAML at the top of README.md, from which `datasets` and the Hugging Face Hub load a release.
import { stringify } from "yaml";
import { type Column, type ColumnType, columnsOf, type Scalar } from "../../tables/columns.ts";
import type { Contents } from "../contents.ts";

const DTYPES: Record<Scalar, string> = {
  string: "string",
  integer: "int64",
  number: "float64",
  boolean: "bool",
};

export function frontMatter({ manifest, tables, samples }: Contents): string {
  const metadata = {
    pretty_name: `${manifest.dataset} ${manifest.version}`,
    language: samples.languages,
    license: "other",
    // No license_link: the Hub takes no file but LICENSE or LICENSE.md there. The card's text has the link.
    license_name: "per-source",
    tags: ["synthetic", "simulated-users", "reader-feedback", "personalization", "novels"],
    configs: tables.map(({ table, splits }) => ({
      config_name: table.name,
      // `datasets` keys its cache on the folder's name and this YAML, so two releases of one version must differ here.
      description: manifest.content_digest,
      data_files: splits.map(({ split }) => ({ split, path: `data/${table.name}/${split}-*.jsonl.gz` })),
    })),
    // Without declared features, types are guessed from the first rows, where a list may be empty or a rating null.
    dataset_info: tables.map(({ table }) => ({
      config_name: table.name,
      features: columnsOf(table.schema).map(feature),
    })),
  };
  // Python reads YAML 1.1, in which more words and numerals need quotes.
  return `---\n${stringify(metadata, { version: "1.1", lineWidth: 0, indentSeq: false })}---\n\n`;
}

function feature({ name, type }: Column): object {
  return { name, ...featureType(type) };
}

function featureType(type: ColumnType): object {
  if (typeof type === "string") return { dtype: DTYPES[type] };
  if ("struct" in type) return { struct: type.struct.map(feature) };
  const { list } = type;
  if (typeof list === "string") return { list: DTYPES[list] };
  return { list: "struct" in list ? list.struct.map(feature) : featureType(list) };
}
