// Scores what writers made for the same readers.
import type { WriteAnswer } from "../../../schemas/agent-protocol.ts";
import type { Estimate } from "../../../schemas/leaderboard.ts";
import { Craft } from "../../../schemas/novels.ts";
import { tenThousandths } from "../../math/numbers.ts";
import { Means } from "../../math/ratios.ts";
import { inPairs } from "../arena.ts";
import { replay } from "../game.ts";
import { gainsOf, returnsOf } from "../referee.ts";
import { type WritingArena, WritingGame } from "./game.ts";

export const WRITING_SCORES = ["return", "gain", "personal_dstg", "craft", "copied"] as const;
type Score = (typeof WRITING_SCORES)[number];
const PARTS = Craft.keyof().options;

export type WritingRow = {
  name: string;
  readers: number;
  craft_parts: Record<keyof Craft, number | null>;
} & Record<Score, number | null> &
  Record<`${Score}_interval`, Estimate["interval"]>;

export type Lead = { return: Estimate; wins: number | null; losses: number | null };

/** What one writer made, by the reader's number. */
export type Writings = Map<number, WriteAnswer[]>;

/** `author` is what the novel's own passages are worth, and `copied` the share of a text that is in the release. */
export function scoresOf(
  arena: WritingArena,
  writings: Writings,
  author: Map<number, number>,
  copied: (text: string) => number,
): Omit<WritingRow, "name"> {
  const means = new Means();
  for (const pair of inPairs([...author.keys()])) {
    for (const [at, reader] of pair.entries()) {
      const game = played(arena, reader, writings);
      const add = (name: string, values: number[]): void =>
        means.add(name, game.match.seat.novel.work_id, values);
      const own = returnOf(game);
      add("return", [own]);
      add("gain", [own - (author.get(reader) as number)]);
      if (pair.length === 2)
        add("personal_dstg", [own - returnOf(played(arena, reader, writings, pair[1 - at]))]);
      const crafts = game.episode.shown.map(({ chapter }) => chapter.craft as Craft);
      add(
        "craft",
        crafts.map((craft) => PARTS.reduce((product, part) => product * craft[part], 1)),
      );
      for (const part of PARTS)
        add(
          part,
          crafts.map((craft) => craft[part]),
        );
      add(
        "copied",
        game.episode.answers.map(({ text }) => copied(text)),
      );
    }
  }
  const scores = WRITING_SCORES.flatMap((name) => {
    const { value, interval } = means.of(name);
    return [
      [name, value],
      [`${name}_interval`, interval],
    ];
  });
  const craft_parts = Object.fromEntries(PARTS.map((part) => [part, means.of(part).value]));
  return { readers: author.size, ...Object.fromEntries(scores), craft_parts };
}

/** Each reader's Return, in the order of `readers`. */
export function returnsFrom(arena: WritingArena, readers: number[], writings: Writings): Map<number, number> {
  return new Map(readers.map((reader) => [reader, returnOf(played(arena, reader, writings))]));
}

/** One writer's Return less another's, reader by reader. */
export function leadOf(arena: WritingArena, readers: number[], of: Writings, over: Writings): Lead {
  const means = new Means();
  for (const reader of readers) {
    const game = played(arena, reader, of);
    const lead = returnOf(game) - returnOf(played(arena, reader, over));
    const { work_id } = game.match.seat.novel;
    means.add("lead", work_id, [lead]);
    means.add("wins", work_id, [Number(lead > 0)]);
    means.add("losses", work_id, [Number(lead < 0)]);
  }
  return { return: means.of("lead"), wins: means.of("wins").value, losses: means.of("losses").value };
}

/** `reader` reads what was made for `madeFor`. */
export function played(
  arena: WritingArena,
  reader: number,
  writings: Writings,
  madeFor = reader,
): WritingGame {
  return replay(new WritingGame(arena, reader), writings.get(madeFor) ?? []);
}

export function returnOf({ episode }: WritingGame): number {
  return returnsOf(episode.turns).return / 1000;
}

/** What happened on each turn. The gains add up to the Return. */
export function passageLog({ start: { reader_id, novel_id }, episode }: WritingGame): object[] {
  const gains = gainsOf(episode.turns);
  return episode.turns.map(({ observed, utility }, at) => ({
    reader_id,
    novel_id,
    turn: at + 1,
    answer: episode.answers[at],
    event: observed,
    craft: episode.shown[at].chapter.craft,
    hidden_utility: tenThousandths(utility),
    hidden_gain: Math.round(1000 * gains[at]) / 1000,
  }));
}
