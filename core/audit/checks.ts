// The checks of `verify`, in the order that it shows them.

import type { KeyObject } from "node:crypto";
import { Split } from "../../schemas/common.ts";
import type { Store } from "../io/store/store.ts";
import { sumOf } from "../math/numbers.ts";
import type { Release } from "../release/read/open.ts";
import { describeWithdrawal } from "../release/read/open.ts";
import { fingerprintOf } from "../release/sign/pem.ts";
import type { Signature } from "../release/sign/signatures.ts";
import type { Faults, Ledger } from "../tables/ledger.ts";
import { brokenLinks, unpublished } from "../tables/links.ts";
import type { Links, Place, Table } from "../tables/table.ts";
import { answerFaults } from "./answers.ts";
import { wrongCounts } from "./counts.ts";
import {
  changedOrMissing,
  checksumFaults,
  digestFaults,
  extraFiles,
  falsePartialMark,
  provenanceFaults,
} from "./files.ts";
import type { Scope } from "./findings.ts";
import { unlawfulSources } from "./licences.ts";
import { rawFaults, rawFilesOf, signatureFaults } from "./origin.ts";
import type { Samples } from "./samples.ts";
import { samplesInNoTable, unlikeItsSample } from "./samples.ts";
import type { Scan } from "./scan.ts";
import { crossedSplits, splitsScope } from "./splits.ts";

/** A row that has passed its table's schema. */
export type Entry = { table: Table; row: Record<string, unknown>; id: string; links: Links };

/** What is left of an entry when it meets the other rows of its table. `repeated` says that its id came before. */
export type Met = { table: Table; id: string; links: Links; repeated: boolean };

/** What the checks go by. `scan`, `ledger` and `samples` fill as the tables are read. */
export type Audit = {
  release: Release;
  key?: KeyObject;
  rawStore?: Store;
  rawNotes: Map<string, string[]>;
  signatures: Signature[];
  scan: Scan;
  ledger: Ledger;
  samples: Samples;
};

type Rule = {
  scope(audit: Audit): Scope;
  /** Runs on any thread, and sees only the tables before the row's own. */
  row?(entry: Entry, place: Place, samples: Samples): Faults;
  /** Runs on each row in order, once it is in the ledger. */
  met?(met: Met, place: Place, samples: Samples): Faults;
  /** Runs after the last row. */
  whole?(audit: Audit): Faults | Promise<Faults>;
};

export const CHECKS: Record<string, Rule> = {
  // A release that fails this does not open.
  manifest: {
    scope: ({ ledger }) => `format ${ledger.manifest.format_version}, with every path inside the release`,
  },
  files: {
    scope: ({ release: { held, manifest, folder } }) =>
      `${held.length} table files and ${manifest.documents.length} documents, ` +
      (folder.list ? "and a search for extra files" : "but a web server cannot be searched for extra files"),
    whole: async ({ release, scan }) => [
      ...changedOrMissing(release, scan),
      ...(await extraFiles(release)),
      ...(await falsePartialMark(release)),
    ],
  },
  checksums: {
    scope: () => "SHA256SUMS against the manifest",
    whole: ({ release }) => checksumFaults(release),
  },
  digests: {
    scope: ({ release }) => `release_digest ${release.manifest.release_digest}`,
    whole: ({ release, scan }) => digestFaults(release, scan),
  },
  provenance: {
    scope: () => "provenance.json against the manifest",
    whole: ({ release }) => provenanceFaults(release),
  },
  counts: {
    scope: () => "rows, totals, and records in = kept + quarantined",
    row: ({ table, row }) => table.counts?.(row) ?? [],
    whole: ({ ledger, scan }) => wrongCounts(ledger, scan),
  },
  // Its findings come from reading the rows.
  schemas: { scope: ({ release }) => `${sumOf(release.held, ({ rows }) => rows)} rows` },
  references: {
    scope: () => "ids are unique, and lead to rows, paragraphs and raw files",
    row: ({ table, row, links }, place) =>
      new Set([...brokenLinks(links, place), ...(table.references?.(row, place) ?? [])]),
    met: ({ table, id, repeated }) => (repeated ? [`${id} is in ${table.name} twice`] : []),
  },
  splits: {
    scope: ({ release }) => splitsScope(release.manifest),
    *met({ table, id, links }, { split, ledger }) {
      const due = table.split.applies(ledger.manifest) ? table.split.of(links, ledger) : "train";
      if (due && due !== split) yield `${id} is in ${split}, but belongs in ${due}`;
      const reader = links.user === undefined ? undefined : ledger.readers.get(links.user);
      const home = reader ? Split.options[reader.split] : split;
      if (home !== split) yield `the reader ${links.user} is in both ${home} and ${split}`;
    },
    whole: ({ ledger }) => crossedSplits(ledger),
  },
  licences: {
    scope: ({ ledger }) =>
      `tables and samples against the terms of ${ledger.manifest.sources.length} sources`,
    *row({ table, row, links }, place) {
      yield* unpublished(links.sources ?? [], place.ledger);
      yield* table.licences?.(row, place) ?? [];
    },
    whole: ({ release }) => unlawfulSources(release.manifest),
  },
  samples: {
    scope: () => "the sample files against the tables",
    row: ({ table, id, row }, _, samples) => unlikeItsSample(`${table.name} ${id}`, row, samples),
    met({ table, id }, _, samples) {
      samples.delete(`${table.name} ${id}`);
      return [];
    },
    whole: ({ samples, ledger }) => samplesInNoTable(samples, ledger),
  },
  signature: {
    scope: ({ key, signatures }) =>
      key
        ? `key ${fingerprintOf(key)}`
        : { skipped: signatures.length > 0 ? "signed; --key PUBLIC checks by whom" : "not signed" },
    whole: ({ release, signatures, key }) => signatureFaults(release, signatures, key),
  },
  raw: {
    scope: ({ rawStore, release, rawNotes, ledger }) =>
      rawStore
        ? [
            `${rawFilesOf(release.manifest).length} raw files`,
            ...(ledger.answers?.size ? [`${ledger.answers.size} recorded answers`] : []),
            ...[...rawNotes].map(([note, names]) => `${note}: ${names.join(", ")}`),
          ].join("; ")
        : { skipped: "--raw re-hashes the store's raw files" },
    whole: async ({ rawStore, release, rawNotes, ledger }) =>
      rawStore
        ? [
            ...(await rawFaults(release.manifest, rawStore, rawNotes)),
            ...(await answerFaults(ledger, rawStore)),
          ]
        : [],
  },
  withdrawal: {
    scope({ release: { marksInReach, withdrawal } }) {
      if (!marksInReach) return { skipped: "a copy cannot tell; `list` on its store or address can" };
      return withdrawal ? "marked by its publisher" : "not withdrawn";
    },
    whole: ({ release: { name, withdrawal } }) =>
      withdrawal ? [`${name} ${describeWithdrawal(withdrawal)}`] : [],
  },
};
