// The writing task's standing rows. They need no model, and read no feedback.
import type { WriteAnswer } from "../../../schemas/agent-protocol.ts";
import { Channel, Draws, streamOf } from "../../math/draws.ts";
import type { WritingGame } from "./game.ts";
import { unitsOf } from "./passages.ts";

type Standing = (game: WritingGame, draws: Draws) => string[];

const STANDING = {
  author: ({ story }) => story.author,
  elsewhere: ({ story, start }, draws) => shuffled(story.elsewhere, draws, 0).slice(0, start.turns),
  garbled: ({ story, start: { language } }, draws) =>
    story.author.map((text, at) =>
      shuffled(unitsOf(text, language), draws, at).join(language === "en" ? " " : ""),
    ),
} satisfies Record<string, Standing>;

export type StandingName = keyof typeof STANDING;
export const STANDING_NAMES = Object.keys(STANDING) as StandingName[];

/** The two readers of a pair get the same. */
export function standingAnswers(name: StandingName, game: WritingGame): WriteAnswer[] {
  const row: Standing = STANDING[name];
  return row(game, new Draws(streamOf(0, name), game.match.number >> 1)).map((text) => ({ text }));
}

function shuffled<T>(items: readonly T[], draws: Draws, turn: number): T[] {
  const deck = [...items];
  for (let at = deck.length - 1; at > 0; at--) {
    const other = draws.below(at + 1, turn, Channel.policy, at);
    [deck[at], deck[other]] = [deck[other], deck[at]];
  }
  return deck;
}
