import { expect, it } from "vitest";
import { now } from "../../core/awaitable.ts";
import { Choosing, choosingSeat } from "../../core/loop/choosing.ts";
import { Episode, play } from "../../core/loop/episode.ts";
import { eventOf } from "../../core/readers/reader.ts";
import { simulationOf } from "../../core/readers/rules/simulation.ts";
import { library, worldWith } from "../simulation/library.ts";

const world = worldWith({ novels: library(1, 9) });
const seat = choosingSeat(simulationOf(world), 0, world.novels);
const rate = (shown) => ({ observed: eventOf(shown, { rating: 1 + (shown.chapter.index % 5) }) });
const later = (answer) => async (question) => answer(question);

/** The agent's pick depends on the feedback so far, so a turn that ran ahead of it would show. */
function played(read, wrap = (choose) => choose) {
  const [episode, seen] = [new Episode(new Choosing(seat), { read }), []];
  const stars = () => seen.at(-1)?.observed_feedback.explicit.rating ?? 0;
  const choose = wrap(({ candidates }) => candidates[stars() % candidates.length]);
  return { episode, seen, ended: play(episode, { choose, observe: (event) => seen.push(event) }) };
}

it("plays to the end at once if nobody waits, and alike if the reader or the agent does", async () => {
  const { seen, ended } = played(rate);
  expect([ended, seen.map(({ turn }) => turn)]).toEqual([undefined, [1, 2, 3, 4, 5, 6]]);
  for (const slow of [played(later(rate)), played(rate, later), played(later(rate), later)]) {
    expect(() => now(slow.ended)).toThrow("without waiting");
    await slow.ended;
    expect(slow.seen).toEqual(seen);
  }
});

it("ends when the reader leaves, and stops at a chapter that they have yet to answer", () => {
  const leaving = played((shown) => ({ observed: eventOf(shown, {}, { continue_next: shown.turn < 2 }) }));
  expect(leaving.seen).toHaveLength(2);
  const { episode, seen } = played((shown) => (shown.turn < 3 ? rate(shown) : undefined));
  expect([seen.length, episode.shown.length, episode.offer]).toEqual([2, 3, undefined]);
});
