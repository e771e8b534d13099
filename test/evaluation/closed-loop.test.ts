import { standardDeviation } from "simple-statistics";
import { expect, it } from "vitest";
import { closedLoopChecks } from "../../core/checks/quality/closed-loop.ts";
import { seek } from "../../core/labels/rows/rare.ts";
import { simulateReader } from "../../core/labels/rows/rows.ts";
import { arenaOf, inPairs, Match } from "../../core/loop/arena.ts";
import { ENTRANTS, entrantsLabelled, labelOf, playOut } from "../../core/loop/entrants.ts";
import { Episode, play } from "../../core/loop/episode.ts";
import { addUp, leaderboardOf } from "../../core/loop/leaderboard.ts";
import { DISCOUNT, emptyTally, Referee, UTILITY_OFFSET } from "../../core/loop/referee.ts";
import { LONG, MAIN, mainArena, OTHER_MODELS, playAll, STATIC, scorecards } from "../../core/loop/trials.ts";
import { Channel, Draws, streamOf } from "../../core/math/draws.ts";
import { Ratios } from "../../core/math/ratios.ts";
import { READER_MODELS, READERS } from "../../core/readers/readers.ts";
import { bookOrder, newSession } from "../../core/readers/rules/session.ts";
import { simulationOf } from "../../core/readers/rules/simulation.ts";
import { Leaderboard } from "../../schemas/leaderboard.ts";
import { PreferencePair } from "../../schemas/preference-pairs.ts";
import { library, worldWith } from "../simulation/library.ts";

const longWorld = (regime) => worldWith({ regime, novels: library(3, 60) });
const world = longWorld("panel");
const arena = mainArena(world);
const range = (count) => [...Array(count).keys()];

it("offers four unread chapters a turn, and shows the agent nothing hidden", () => {
  const short = mainArena({
    ...world,
    novels: world.novels.map((novel) => ({ ...novel, chapters: novel.chapters.slice(0, 9) })),
  });
  for (const [match, turns] of [
    [new Match(arena, 0), 30],
    [new Match(short, 0), 6],
  ]) {
    const { episode } = new Referee(match);
    const [read, shown] = [[], [match.start]];
    for (let { offer } = episode; offer; { offer } = episode) {
      const ids = offer.candidates.map(({ chapter_id }) => chapter_id);
      expect(new Set([...ids, ...read]).size).toBe(read.length + 4);
      read.push(ids[3]);
      shown.push(offer, episode.step({ chapter_id: ids[3] }));
    }
    expect(read).toHaveLength(turns);
    expect(JSON.stringify(shown)).not.toMatch(/"(hidden_|gold_|taste|trust|utility)/);
  }
});

it("gives the Return that readers who really leave would give", () => {
  const wild = arenaOf(longWorld("wild"), 4);
  const leaving = { ...wild.readers, staying: false };
  const first = {
    name: "first",
    create: () => ({ choose: ({ candidates }) => candidates[0], observe: () => undefined }),
  };
  let [weighted, sampled] = [0, 0];
  for (const reader of range(1500)) {
    weighted += playOut(new Match(wild, reader), first).tally.return / 1000;
    const match = new Match({ ...wild, readers: leaving }, reader);
    const episode = new Episode(match.task(), wild.kind(match.seat));
    play(episode, first.create());
    for (const [turn, { utility }] of episode.turns.entries())
      sampled += DISCOUNT ** turn * (utility + UTILITY_OFFSET);
  }
  expect(weighted / sampled).toBeCloseTo(1, 1);
});

it("ranks learners between the placebo and the oracle, with every metric measured", async () => {
  const cards = inPairs(range(120)).flatMap((pair) =>
    scorecards(MAIN, arena, pair, (match) => playAll(match, ENTRANTS, match.number < 20)),
  );
  const { agents } = Leaderboard.parse(leaderboardOf(await addUp(cards)));
  const of = Object.fromEntries(agents.map((agent) => [labelOf(agent), agent]));
  expect([of["no-update"].ndstg, of.oracle.ndstg]).toEqual([0, 1]);
  expect(of.oracle.metrics.anti_probe_harm.value).toBe(0);
  const blind = of["feedback-blind + planner"];
  expect([blind.personal_ndstg, blind.metrics.divergence.value]).toEqual([0, 0]);
  expect([of.random.personal_dstg, of["no-update"].personal_dstg]).toEqual([0, 0]);
  expect(blind.ndstg_interval[0]).toBeGreaterThan(0);
  expect(of["memory-only"].personal_ndstg_interval[0]).toBeGreaterThan(of.placebo.personal_ndstg_interval[1]);
  expect(of.random.ndstg).toBeLessThan(0);
  expect(of["memory-only"].ndstg_interval[0]).toBeGreaterThan(of.placebo.ndstg_interval[1]);
  const alignment = (label) => of[label].metrics.expectation_alignment.value;
  expect(alignment("memory-only + planner")).toBeGreaterThan(alignment("memory-only"));
  expect([of["no-update"].metrics.divergence.value, of["no-update"].metrics.anti_probe_harm.value]).toEqual([
    0, 0,
  ]);
  expect(of.placebo.metrics.rules_on_noise.value).toBeGreaterThan(
    2 * of["full-state-update"].metrics.rules_on_noise.value,
  );
  for (const { value } of Object.values(of["full-state-update"].metrics)) expect(value).toBeGreaterThan(0);
  expect(playOut(new Match(arena, 7), entrantsLabelled("no-update")[0], true).tally).toEqual(
    cards[7].tallies["no-update"],
  );
});

it.each(READER_MODELS)(
  "gives no personal score for knowing the formula of %s readers, nor to a reader alone",
  async (name) => {
    const other = { ...arena, kind: (await READERS[name]()).default };
    const blind = entrantsLabelled("no-update", "feedback-blind + planner");
    const [a, b, alone] = inPairs([4, 5, 6]).flatMap((pair) =>
      scorecards(MAIN, other, pair, (match) => playAll(match, blind)),
    );
    const label = labelOf(blind[1]);
    expect(a.tallies[label].return).not.toBe(b.tallies[label].return);
    for (const { tallies, swapped } of [a, b]) expect(tallies).toMatchObject(swapped);
    expect(alone.swapped).toBeUndefined();
  },
);

it("gives a mean the interval that theory does", () => {
  const ledger = new Ratios();
  for (const n of range(4000))
    ledger.add(
      "mean",
      "one novel",
      Math.round(1000 * new Draws(streamOf(1, "test"), n).normal(0, Channel.audit)),
      1000,
    );
  const [low, high] = ledger.estimate("mean").interval;
  expect((high - low) / ((2 * 1.96) / Math.sqrt(4000))).toBeCloseTo(1, 0.6);
  expect(ledger.estimate("nothing")).toEqual({ value: null, interval: null });
});

it("widens the interval to that of the novels' mean, where novels differ and readers are many", () => {
  const ledger = new Ratios();
  const normal = (name, n) => new Draws(streamOf(1, name), n).normal(0, Channel.audit);
  const effects = range(20).map((novel) => normal("novel", novel));
  for (const n of range(4000))
    ledger.add("mean", `w${n % 20}`, Math.round(1000 * (effects[n % 20] + normal("reader", n))), 1000);
  const [low, high] = ledger.estimate("mean").interval;
  expect((high - low) / ((2 * 1.96 * standardDeviation(effects)) / Math.sqrt(20))).toBeCloseTo(1, 0.6);
});

/** Checks 14 to 16 of scores in which each agent gains what `changes` says, or else a sound amount. */
async function statusesWith(changes = {}, leak = 0) {
  const sound = [-500, 0, 200, -100, 50, 450, 500, 300, 400, 460, 470, 1000];
  const cards = [MAIN, STATIC, LONG, "linear", ...OTHER_MODELS].flatMap((name) => {
    const gains = ENTRANTS.map((entrant, i) => [
      labelOf(entrant),
      changes[name]?.(labelOf(entrant), sound[i]) ?? sound[i],
    ]);
    const tallies = Object.fromEntries(
      gains.map(([label, gain]) => [label, { ...emptyTally(), return: gain }]),
    );
    const swapped =
      name === MAIN ? { ...tallies, "no-update": { ...emptyTally(), return: leak } } : undefined;
    return range(500).map((reader) => ({ arena: name, reader, work_id: "w", slices: [], tallies, swapped }));
  });
  return closedLoopChecks(await addUp(cards)).map(({ status }) => status);
}

it("fails checks 14 to 16 on scores that are broken for each", async () => {
  const set = (name, value) => (label) => (label === name ? value : undefined);
  expect(await statusesWith()).toEqual(["pass", "pass", "pass"]);
  expect(await statusesWith({ [STATIC]: (label) => (/memory|full/.test(label) ? 390 : undefined) })).toEqual([
    "fail",
    "pass",
    "pass",
  ]);
  expect(await statusesWith({ [STATIC]: set("full-state-update", 490) })).toEqual(["fail", "pass", "pass"]);
  expect(await statusesWith({ [LONG]: set("placebo", 30) })).toEqual(["pass", "fail", "pass"]);
  expect(await statusesWith({}, 40)).toEqual(["pass", "fail", "pass"]);
  expect(await statusesWith({ loss_averse: (label, gain) => (label === "oracle" ? gain : -gain) })).toEqual([
    "pass",
    "pass",
    "fail",
  ]);
  expect(closedLoopChecks(new Map()).map(({ status }) => status)).toEqual(Array(3).fill("too_few_rows"));
});

it("pairs two unread chapters in the order that the reader would enjoy them", () => {
  const simulation = simulationOf(world);
  const earlier = [];
  for (const reader of range(60)) {
    const {
      observation,
      pairs: [pair],
    } = simulateReader(simulation, reader);
    if (!pair) continue;
    expect(PreferencePair.parse(pair).history).toEqual(observation.events.slice(0, pair.turn));
    const [better, worse] = [pair.chosen, pair.rejected].map((id) => {
      const session = seek(simulation, reader)?.begin() ?? newSession(simulation, reader);
      for (const _ of pair.history) session.step(bookOrder(session));
      const chapter = session.novel.chapters.slice(pair.turn).find(({ chapter_id }) => chapter_id === id);
      return session.step({ chapter }).utility;
    });
    expect(better - worse).toBeGreaterThanOrEqual(0.3);
    earlier.push(pair.chosen < pair.rejected);
  }
  expect(earlier.length).toBeGreaterThan(40);
  expect(new Set(earlier).size).toBe(2);
});
