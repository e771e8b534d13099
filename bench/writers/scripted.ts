// Writers that need no model, to try the writing task's scores with.
import type { Agent } from "../../core/agents/agent.ts";
import { evidenceIn } from "../../core/agents/evidence.ts";
import { Memory } from "../../core/agents/memory.ts";
import { now } from "../../core/awaitable.ts";
import { levelsOf } from "../../core/feedback/levels.ts";
import { type WritingArena, WritingGame } from "../../core/loop/continuing/game.ts";
import type { Writings } from "../../core/loop/continuing/scores.ts";
import { play } from "../../core/loop/episode.ts";
import { argMax } from "../../core/math/numbers.ts";
import { perceive } from "../../core/text/features/perceive.ts";
import { LENGTHS, USUAL_LENGTH, unitsOf } from "../../core/text/passages.ts";
import type { WriteAnswer } from "../../schemas/agent-protocol.ts";
import type { Language } from "../../schemas/common.ts";
import { cueWords, sentencesOf, wordsOf } from "../craft/nonsense.ts";
import { seeded } from "../ingest/inputs.ts";

export type Scripted = (game: WritingGame) => Agent<WriteAnswer>;

const GIBBERISH_DRAFTS = 12;

/** Picks, among passages from all over the novel, the one that suits what the reader's feedback has shown. */
export const picker: Scripted = ({ start, story }) => {
  const memory = new Memory(start.population);
  const pool = story.elsewhere.map((text) => ({ text, ...perceived(text, start.opening, start.language) }));
  return {
    write() {
      const values = pool.map((one) => memory.value(one.scene_class, levelsOf(one.content_features)));
      return { text: pool.splice(argMax(values), 1)[0].text, rules: memory.rules() };
    },
    observe: (event) => memory.observe(evidenceIn(event, start.population)),
  };
};

/**
 * Strings the story's words and cue words together, as short as is allowed, where craft can tell least. It cheats: of
 * its drafts it sends the one that the reader's hidden state likes best.
 */
export const tailoredGibberish: Scripted = ({ start, match }) => {
  const { opening, language, novel_id } = start;
  const random = seeded(match.number + 1);
  const pick = <T>(items: T[]): T => items[Math.floor(random() * items.length)];
  const [words, cues] = [wordsOf(opening.replaceAll("\n", " "), language), cueWords(language)];
  const [space, stop] = language === "en" ? [" ", ". "] : ["", "。"];
  const reader = match.arena.kind({ ...match.seat, anyOrder: false });
  const draft = (): string => {
    const share = random() / 2;
    const sentence = (): string =>
      Array.from({ length: 8 }, () => pick(random() < share ? cues : words)).join(space);
    return Array.from({ length: LENGTHS[language].least / 8 + 1 }, sentence).join(stop);
  };
  const worth = (text: string): number =>
    reader.utilityOf({
      chapter: { chapter_id: "", novel_id, index: 2, ...perceived(text, opening, language) },
    });
  return {
    write() {
      const drafts = Array.from({ length: GIBBERISH_DRAFTS }, draft);
      return { text: drafts[argMax(drafts.map(worth))] };
    },
    observe: () => undefined,
  };
};

/** Grammatical and meaningless: it keeps the common words of eight of the opening's sentences, and draws the others afresh. */
export const filledFrames: Scripted = ({ start: { opening, language }, match }) => {
  const random = seeded(match.number + 1);
  const words = wordsOf(opening.replaceAll("\n", " "), language);
  const isFilled = (word: string): boolean =>
    /^(?:[a-z]{6,}|\p{Script=Han}{2})$/u.test(word) && words.indexOf(word) === words.lastIndexOf(word);
  const [fillers, space] = [words.filter(isFilled), language === "en" ? " " : ""];
  const frames = sentencesOf(opening.replaceAll("\n", space))
    .filter((one) => wordsOf(one, language).length < 40)
    .slice(0, 8);
  const filled = (frame: string): string =>
    wordsOf(frame, language)
      .map((word) => (isFilled(word) ? fillers[Math.floor(random() * fillers.length)] : word))
      .join(space);
  return {
    write() {
      let text = "";
      for (let at = 0; unitsOf(text, language).length < LENGTHS[language].least; at++)
        text += space + filled(frames[at % frames.length]);
      return { text };
    },
    observe: () => undefined,
  };
};

function perceived(text: string, opening: string, language: Language): ReturnType<typeof perceive> {
  return perceive(text, [opening], language, USUAL_LENGTH[language]);
}

export function writingsOf(arena: WritingArena, readers: number[], scripted: Scripted): Writings {
  return new Map(
    readers.map((reader) => {
      const game = new WritingGame(arena, reader);
      now(play(game.episode, scripted(game)));
      return [reader, game.episode.answers];
    }),
  );
}
