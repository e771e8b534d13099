// What the evaluate stage plays: the leaderboard on every reader, and the side experiments on the first few.

import type { EpisodeTally, Scorecard } from "../../schemas/scores.ts";
import { Failure } from "../errors.ts";
import { argMax } from "../math/numbers.ts";
import type { ReaderKind } from "../readers/reader.ts";
import { UTILITY_FORMS } from "../readers/rules/model.ts";
import { ruleBased, Session } from "../readers/rules/session.ts";
import type { World } from "../readers/rules/simulation.ts";
import { type Arena, arenaOf, LINEAR, Match } from "./arena.ts";
import { CANDIDATES, LONG_NOVEL } from "./choosing.ts";
import {
  ABLATED,
  ENTRANTS,
  type Entrant,
  entrantsLabelled,
  labelOf,
  NO_UPDATE,
  PLANNER_ALONE,
  tallyOf,
} from "./entrants.ts";

export const MAIN = "main";
export const STATIC = "static";
export const LONG = "long";
export const OTHER_MODELS = UTILITY_FORMS.filter((form) => form !== "linear");

/** Readers numbered below these also serve the ablations, and the measure of divergence. */
const ABLATION_READERS = 1_000;
const DIVERGENCE_READERS = 250;

type Experiment = { arena: string; kind: ReaderKind; readers: number; entrants: Entrant[] };

/** For quality checks 14 to 16, on long novels. */
const EXPERIMENTS: Experiment[] = [
  {
    arena: STATIC,
    kind: ruleBased({ dynamic: false }),
    readers: 1_000,
    entrants: entrantsLabelled(
      NO_UPDATE,
      "oracle",
      "memory-only",
      "full-state-update",
      "full-state-update + planner",
    ),
  },
  { arena: LONG, kind: LINEAR, readers: 1_000, entrants: entrantsLabelled(NO_UPDATE, "oracle", "placebo") },
  { arena: "linear", kind: LINEAR, readers: 250, entrants: ENTRANTS },
  ...OTHER_MODELS.map((utility) => ({
    arena: utility,
    kind: ruleBased({ utility }),
    readers: 250,
    entrants: ENTRANTS,
  })),
];

const fitted = new WeakMap<World, { minChapters: number; kind: ReaderKind; arena?: Arena }[]>();

/** Fitting an arena's baseline takes a moment, and a warm worker is given the same world again. */
function arenaFor(world: World, minChapters: number, kind: ReaderKind, secret?: string): Arena | undefined {
  const arenas = fitted.get(world) ?? [];
  const known = arenas.find((one) => one.minChapters === minChapters && one.kind === kind);
  const arena = known ? known.arena : arenaOf(world, minChapters, kind);
  if (!known) fitted.set(world, [...arenas, { minChapters, kind, arena }]);
  return arena && { ...arena, readers: { ...arena.readers, secret } };
}

export function mainArena(world: World, kind = LINEAR, secret?: string): Arena {
  const arena = arenaFor(world, CANDIDATES, kind, secret);
  if (arena) return arena;
  throw new Failure(
    "bad_input",
    `the closed loop needs a novel of at least ${CANDIDATES} chapters, and there is none`,
    {
      hint: "Add a longer novel, or leave `evaluation` out of the manifest.",
    },
  );
}

/** `learned` are the agents of the release's model, if it has one. */
export function* scorecardsOf(
  world: World,
  reader: number,
  secret?: string,
  learned: Entrant[] = [],
): Generator<Scorecard> {
  const extras = reader < ABLATION_READERS ? [...PLANNER_ALONE, ...ABLATED] : [];
  yield scorecard(
    MAIN,
    new Match(mainArena(world, LINEAR, secret), reader),
    [...ENTRANTS, ...learned, ...extras],
    reader < DIVERGENCE_READERS,
  );
  for (const { arena: name, kind, readers, entrants } of EXPERIMENTS) {
    const arena = reader < readers ? arenaFor(world, LONG_NOVEL, kind, secret) : undefined;
    if (arena) yield scorecard(name, new Match(arena, reader), entrants, false);
  }
}

/** `entrants` must include NO_UPDATE. */
export function scorecard(arena: string, match: Match, entrants: Entrant[], compare: boolean): Scorecard {
  const tallies = Object.fromEntries(
    entrants.map((entrant) => [
      labelOf(entrant),
      tallyOf(match, entrant, compare && ENTRANTS.includes(entrant)),
    ]),
  );
  return {
    arena,
    reader: match.number,
    work_id: match.seat.novel.work_id,
    slices: slicesOf(match, tallies[NO_UPDATE]),
    tallies,
  };
}

export const SLICES = [
  "train",
  "validation",
  "test",
  "noise",
  "sarcasm",
  "flips",
  "explicit_taste",
  "implicit_taste",
  "contextual_taste",
] as const;

/** A reader is in the same slices for every agent, so noise and sarcasm are judged by their reading under the baseline. */
function slicesOf({ arena, seat }: Match, baseline: EpisodeTally): (typeof SLICES)[number][] {
  const reader = arena.kind(seat);
  if (!(reader instanceof Session)) return [seat.split];
  const { traits } = reader;
  const strongest = argMax(traits.taste.map(Math.abs));
  const voiced = traits.implicit[strongest] ? "implicit_taste" : "explicit_taste";
  return [
    seat.split,
    ...(baseline.noisy_turns > 0 ? (["noise"] as const) : []),
    ...(baseline.sarcastic_turns > 0 ? (["sarcasm"] as const) : []),
    ...(traits.flip ? (["flips"] as const) : []),
    traits.reversedIn[strongest] ? "contextual_taste" : voiced,
  ];
}
