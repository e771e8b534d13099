import type { PublicManifest } from "../../schemas/release.ts";
import { CHAPTERS } from "./chapters.ts";
import { COMMENT_PRIORS } from "./comment-priors.ts";
import { DPO, KTO, PLANS, SFT, WRITTEN_CHAPTERS } from "./generated.ts";
import { HUMAN_OBSERVATIONS } from "./human-observations.ts";
import { HUMAN_STATE_UPDATES } from "./human-state-updates.ts";
import { LENGTH_PRIORS } from "./length-priors.ts";
import { NOVELS } from "./novels.ts";
import { OBSERVATIONS } from "./observations.ts";
import { PREFERENCE_PAIRS } from "./preference-pairs.ts";
import { RATING_PRIORS } from "./rating-priors.ts";
import { SINGLE_TURNS } from "./single-turns.ts";
import { SINGLE_UPDATES } from "./single-updates.ts";
import { STATE_UPDATES } from "./state-updates.ts";
import type { Table } from "./table.ts";
import { TRAJECTORIES } from "./trajectories.ts";
import { TROPE_PRIORS } from "./trope-priors.ts";

/** In the order that a release lists them. A row refers only to rows of the tables before its own. */
const ALL = [
  NOVELS,
  CHAPTERS,
  TROPE_PRIORS,
  RATING_PRIORS,
  LENGTH_PRIORS,
  COMMENT_PRIORS,
  TRAJECTORIES,
  OBSERVATIONS,
  STATE_UPDATES,
  SINGLE_UPDATES,
  SINGLE_TURNS,
  PREFERENCE_PAIRS,
  HUMAN_OBSERVATIONS,
  HUMAN_STATE_UPDATES,
  PLANS,
  WRITTEN_CHAPTERS,
  SFT,
  DPO,
  KTO,
] as const;

export const TABLES: readonly Table[] = ALL;

export type TableName = (typeof ALL)[number]["name"];

/** A row of the table of that name. */
export type Row<Name extends TableName> = Parameters<Extract<(typeof ALL)[number], { name: Name }>["id"]>[0];

export function tableNamed(name: string): Table {
  const table = TABLES.find((table) => table.name === name);
  if (table) return table;
  throw new Error(`no table is named ${name} in core/tables/tables.ts`);
}

export function hasSplits(manifest: PublicManifest, name: string): boolean {
  return tableNamed(name).split.applies(manifest);
}
