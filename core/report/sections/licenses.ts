// LICENSES.md, and the summary of it that the card and the build report give.
import type { Publish } from "../../../schemas/manifest.ts";
import type { PublicManifest } from "../../../schemas/release.ts";
import {
  drawnOn,
  feedsRelease,
  type InheritedTerms,
  inheritedTerms,
  type LicensedSource,
  modelsAsSources,
  termsOf,
} from "../../licensing/terms.ts";
import type { Condition } from "../../licensing/terms-known.ts";
import type { Block, Page, Section, Span, Text, Tone } from "../model.ts";
import { fileLink, heading, joined, paragraph, prose, table, webLink } from "../model.ts";
import { count } from "../numbers.ts";
import { limitedTable } from "./sources.ts";

const CONDITIONS: Record<Condition, [name: string, tone: Tone, meaning: string]> = {
  unknown: [
    "Unknown terms",
    "bad",
    "No licence is stated, or it is not one that this tool knows. Assume no right to reuse until you have checked.",
  ],
  non_commercial: ["Non-commercial", "bad", "It may not be used for commercial purposes."],
  no_derivatives: ["No derivatives", "bad", "Adaptations may not be shared, and this release may be one."],
  share_alike: ["Share-alike", "warning", "What you make from it must be shared under the same licence."],
  one_country: ["Public domain in one country", "warning", "It may still be under copyright where you are."],
  attribution: ["Attribution", "plain", "Credit the source as LICENSES.md does."],
};

const RELEASED: Record<Publish, string> = {
  text: "text and derived data",
  derived: "derived data, no text",
  none: "nothing",
};

const MAX_NAMED = 20;

const DISCLAIMER = paragraph(
  "This is worked out from the licences that the builder declared. It is not legal advice.",
);

export function licensesSection({ manifest }: { manifest: PublicManifest }): Section {
  const rows = manifest.sources
    .filter(({ fetched }) => fetched)
    .map(({ id, license }) => [
      { code: id },
      webLink(license.spdx, license.url),
      license.class,
      RELEASED[license.publish],
    ]);
  for (const { id, license } of modelsAsSources(manifest.parameters))
    rows.push([
      { code: id },
      webLink(license.spdx, license.url),
      "language model",
      RELEASED[license.publish],
    ]);
  return {
    title: "Licences",
    blocks: [
      ...limitedTable(["Source", "Licence", "Class", "Released"], rows),
      heading("Terms that the release inherits"),
      ...termsBlocks(manifest),
      { kind: "paragraph", text: [fileLink("LICENSES.md"), " has the attributions."] },
    ],
  };
}

export function licensesPage(manifest: PublicManifest): Page {
  const used = manifest.sources.filter((source) => source.fetched && feedsRelease(source));
  const unused = manifest.sources.filter((source) => !source.fetched || !feedsRelease(source));
  const unusedRows = unused.map(({ id, fetched, access, license }) => [
    { code: id },
    license.spdx,
    fetched ? prose("Parsed under `publish: none`") : `Never requested (${access})`,
  ]);
  const sections = [
    { title: "Terms that the release inherits", blocks: termsBlocks(manifest) },
    {
      title: "Sources and attribution",
      blocks: [...used, ...modelsAsSources(manifest.parameters)].flatMap(attribution),
    },
    {
      title: "Sources that feed nothing released",
      blocks: [table(["Source", "Licence", "Why"], unusedRows)],
    },
  ];
  return {
    title: `Licences of ${manifest.dataset} ${manifest.version}`,
    lead: [
      paragraph(
        "The release has no single licence: each source keeps its own. The sources were changed: novels were " +
          "split into chapters and paragraphs and described by features, and ratings and tropes were reduced to " +
          "totals. The readers read the novels and are calibrated on the rest, so every source's terms bear on the simulated tables.",
      ),
    ],
    sections: unused.length > 0 ? sections : sections.slice(0, -1),
  };
}

function termsBlocks(manifest: PublicManifest): Block[] {
  const { conditions, conflicts } = inheritedTerms(drawnOn(manifest));
  if (conditions.length === 0)
    return [paragraph("No source that feeds the release sets a condition on its use."), DISCLAIMER];
  const rows = conditions.map(({ condition, sources }): Text[] => {
    const [badge, tone, meaning] = CONDITIONS[condition];
    return [{ badge, tone }, named(sources), meaning];
  });
  return [...conflicts.map(conflictNotice), table(["Terms", "From", "What it means"], rows), DISCLAIMER];
}

type Conflict = InheritedTerms["conflicts"][number];

export function conflictSentence({ license, sources, against }: Conflict): Span[] {
  return [
    `${license} (`,
    ...named(sources),
    ") allows an adaptation no other terms than its own, but other terms come with ",
    ...named(against),
    ".",
  ];
}

function conflictNotice(conflict: Conflict): Block {
  return {
    kind: "notice",
    text: [
      { strong: "Terms in conflict." },
      " ",
      ...conflictSentence(conflict),
      " No one licence can cover a work that adapts both.",
    ],
  };
}

function named(ids: string[]): Span[] {
  const shown: Span[] = ids.slice(0, MAX_NAMED).map((code) => ({ code }));
  if (ids.length > MAX_NAMED) shown.push(`and ${count(ids.length - MAX_NAMED)} more`);
  return joined(shown, ", ");
}

function attribution({
  id,
  license,
  agreement,
}: LicensedSource & { agreement?: string; license: { class?: string } }): Block[] {
  const { licenses, conditions } = termsOf(license.spdx);
  const hasChoice = /\sOR\s/i.test(license.spdx);
  const facts: [label: string, value: Span | undefined][] = [
    ["Attribution", license.attribution ?? "none was given in the manifest"],
    ["Licence", license.spdx],
    ["Taken under", hasChoice ? licenses.join(" AND ") : undefined],
    ["Conditions", conditions.map((condition) => CONDITIONS[condition][0]).join("; ") || "none"],
    ["Terms at", license.url && webLink(license.url, license.url)],
    ["Agreement, whose own terms also apply", agreement],
    ["Class", license.class],
    ["Released", RELEASED[license.publish]],
    ["Reviewed by", license.reviewed_by],
  ];
  const items = facts.flatMap(([label, value]) => (value ? [[`${label}: `, value]] : []));
  return [heading(id), { kind: "list", items }];
}
