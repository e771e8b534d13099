// From the SPDX expressions that a manifest declares to the terms that a release inherits.
import parseSpdx from "spdx-expression-parse";
import type { License } from "../../schemas/manifest.ts";
import type { PublicManifest } from "../../schemas/release.ts";
import { modelsIn } from "../../schemas/writing.ts";
import { type Condition, conditionsOf, shareAlikeFamily } from "./terms-known.ts";

export type Terms = {
  /** The licences that apply together, once each OR has been settled. */
  licenses: string[];
  conditions: Condition[];
};

export type LicensedSource = { id: string; license: Omit<License, "class"> };

export type InheritedTerms = {
  /** The conditions that some source sets, the heaviest first. */
  conditions: { condition: Condition; sources: string[] }[];
  /** A share-alike licence, and the sources whose terms a work under it could not also meet. */
  conflicts: { license: string; sources: string[]; against: string[] }[];
};

const LIGHTEST_FIRST: Condition[] = [
  "attribution",
  "one_country",
  "share_alike",
  "no_derivatives",
  "non_commercial",
  "unknown",
];

/** AND takes both sides and OR the lighter one. WITH only adds permissions, so it is read as its licence. */
export function termsOf(spdx: string): Terms {
  const stated = spdx !== "NOASSERTION" && spdx !== "NONE";
  return termsUnder(stated ? licensesOf(parseSpdx(spdx)) : [spdx]);
}

function licensesOf(node: parseSpdx.Info): string[] {
  if ("license" in node) return [node.license];
  const [left, right] = [licensesOf(node.left), licensesOf(node.right)];
  if (node.conjunction === "and") return [...new Set([...left, ...right])];
  return burdenOf(right) < burdenOf(left) ? right : left;
}

function termsUnder(licenses: string[]): Terms {
  const all = licenses.flatMap(conditionsOf);
  return { licenses, conditions: LIGHTEST_FIRST.filter((condition) => all.includes(condition)) };
}

/** A bit for each condition, so that one outweighs all the lighter ones together. */
function burdenOf(licenses: string[]): number {
  const { conditions } = termsUnder(licenses);
  return conditions.reduce((sum, condition) => sum + (1 << LIGHTEST_FIRST.indexOf(condition)), 0);
}

/** A source under `publish: none` feeds nothing that is released, so its terms are not inherited. */
export function feedsRelease({ license }: LicensedSource): boolean {
  return license.publish !== "none";
}

/** The language models of a manifest or of a release's parameters, as sources whose terms it inherits. */
export function modelsAsSources(settings: object): LicensedSource[] {
  // One model may both write and read.
  const models = modelsIn(settings).map(({ name, license }) => ({ id: name, license }));
  return [...new Map(models.map((model) => [JSON.stringify(model), model])).values()];
}

/** All that a release was made from: the sources that were fetched, and its language models. */
export function drawnOn({ sources, parameters }: PublicManifest): LicensedSource[] {
  return [...sources.filter(({ fetched }) => fetched), ...modelsAsSources(parameters)];
}

export function inheritedTerms(fetched: LicensedSource[]): InheritedTerms {
  const sources = fetched.filter(feedsRelease).map(({ id, license }) => ({ id, ...termsOf(license.spdx) }));
  const idsOf = (test: (terms: Terms) => boolean): string[] => sources.filter(test).map(({ id }) => id);
  const shareAlike = new Set(sources.flatMap(({ licenses }) => licenses.filter(isShareAlike)));
  return {
    conditions: LIGHTEST_FIRST.toReversed()
      .map((condition) => ({ condition, sources: idsOf(({ conditions }) => conditions.includes(condition)) }))
      .filter(({ sources }) => sources.length > 0),
    conflicts: [...shareAlike]
      .map((license) => ({
        license,
        sources: idsOf(({ licenses }) => licenses.includes(license)),
        against: idsOf(({ licenses }) => licenses.some((other) => clashes(license, other))),
      }))
      .filter(({ against }) => against.length > 0),
  };
}

function isShareAlike(license: string): boolean {
  return conditionsOf(license).includes("share_alike");
}

/** Share-alike forbids adding a restriction, and another family of share-alike asks for other terms. */
function clashes(shareAlike: string, other: string): boolean {
  if (isShareAlike(other)) return shareAlikeFamily(other) !== shareAlikeFamily(shareAlike);
  const added = conditionsOf(other).filter((condition) => !conditionsOf(shareAlike).includes(condition));
  return added.includes("non_commercial") || added.includes("no_derivatives");
}

export function isSpdx(expression: string): boolean {
  try {
    return Boolean(termsOf(expression));
  } catch {
    return false;
  }
}
