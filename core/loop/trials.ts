// What the evaluate stage plays: the leaderboard on every reader, and the side experiments on the first few.

import type { Answer } from "../../schemas/agent-protocol.ts";
import type { EpisodeTally, Returns, Scorecard } from "../../schemas/scores.ts";
import { now } from "../awaitable.ts";
import { Failure } from "../errors.ts";
import { argMax } from "../math/numbers.ts";
import type { ReaderKind } from "../readers/reader.ts";
import { UTILITY_FORMS } from "../readers/rules/model.ts";
import { ruleBased, Session } from "../readers/rules/session.ts";
import type { World } from "../readers/rules/simulation.ts";
import { type Arena, arenaOf, inPairs, LINEAR, Match } from "./arena.ts";
import { CANDIDATES, LONG_NOVEL } from "./choosing.ts";
import {
  ABLATED,
  ENTRANTS,
  type Entrant,
  entrantsLabelled,
  labelOf,
  NO_UPDATE,
  type Played,
  playOut,
} from "./entrants.ts";
import { Episode } from "./episode.ts";
import { returnsOf } from "./referee.ts";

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
  readers: number[],
  secret?: string,
  learned: Entrant[] = [],
): Generator<Scorecard> {
  for (const pair of inPairs(readers)) {
    const [first] = pair;
    const played = (match: Match): Record<string, Played> => ({
      ...playAll(match, ENTRANTS, first < DIVERGENCE_READERS),
      ...playAll(match, [...learned, ...(first < ABLATION_READERS ? ABLATED : [])]),
    });
    yield* scorecards(MAIN, mainArena(world, LINEAR, secret), pair, played);
    for (const { arena: name, kind, readers: wanted, entrants } of EXPERIMENTS) {
      const arena = first < wanted ? arenaFor(world, LONG_NOVEL, kind, secret) : undefined;
      // One at a time, since the experiments need no personal score.
      if (arena)
        for (const reader of pair)
          yield* scorecards(name, arena, [reader], (match) => playAll(match, entrants));
    }
  }
}

export function playAll(match: Match, entrants: Entrant[], compare = false): Record<string, Played> {
  return Object.fromEntries(entrants.map((entrant) => [labelOf(entrant), playOut(match, entrant, compare)]));
}

/** For a pair of readers, or for one, who then has no personal score. `play` must include NO_UPDATE. */
export function scorecards(
  name: string,
  arena: Arena,
  pair: number[],
  play: (match: Match) => Record<string, Played>,
): Scorecard[] {
  const matches = pair.map((reader) => new Match(arena, reader));
  const played = matches.map(play);
  return matches.map((match, at) => {
    const [own, other] = [played[at], played[1 - at]];
    const each = <T>(value: (label: string) => T): Record<string, T> =>
      Object.fromEntries(Object.keys(own).map((label) => [label, value(label)]));
    return {
      arena: name,
      reader: match.number,
      work_id: match.seat.novel.work_id,
      slices: slicesOf(match, own[NO_UPDATE].tally),
      tallies: each((label) => own[label].tally),
      swapped: other && each((label) => replayed(match, other[label].answers)),
    };
  });
}

function replayed(match: Match, answers: Answer[]): Returns {
  const episode = new Episode(match.task(), match.arena.kind(match.seat));
  for (const answer of answers) now(episode.step(answer));
  return returnsOf(episode.turns);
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
