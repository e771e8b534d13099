// The writing task's standing rows. They need no model, and read no feedback.
import type { Language } from "../../../schemas/common.ts";
import { Channel, Draws, streamOf } from "../../math/draws.ts";
import { unitsOf } from "../../text/passages.ts";
import { Match } from "../arena.ts";
import type { WritingArena } from "./game.ts";
import type { Writings } from "./scores.ts";
import type { Story } from "./stories.ts";

type Standing = (story: Story, draws: Draws, language: Language) => string[];

const STANDING = {
  author: ({ author }) => author,
  elsewhere: ({ author, elsewhere }, draws) => shuffled(elsewhere, draws, 0).slice(0, author.length),
  garbled: ({ author }, draws, language) =>
    author.map((text, at) => shuffled(unitsOf(text, language), draws, at).join(language === "en" ? " " : "")),
} satisfies Record<string, Standing>;

export type StandingName = keyof typeof STANDING;
export const STANDING_NAMES = Object.keys(STANDING) as StandingName[];

/** The two readers of a pair get the same. */
export function standingWritings(arena: WritingArena, readers: number[], name: StandingName): Writings {
  const row: Standing = STANDING[name];
  const textsFor = (reader: number): string[] => {
    const { novel_id, language } = new Match(arena, reader).seat.novel;
    return row(arena.stories.get(novel_id) as Story, new Draws(streamOf(0, name), reader >> 1), language);
  };
  return new Map(readers.map((reader) => [reader, textsFor(reader).map((text) => ({ text }))]));
}

function shuffled<T>(items: readonly T[], draws: Draws, turn: number): T[] {
  const deck = [...items];
  for (let at = deck.length - 1; at > 0; at--) {
    const other = draws.below(at + 1, turn, Channel.policy, at);
    [deck[at], deck[other]] = [deck[other], deck[at]];
  }
  return deck;
}
