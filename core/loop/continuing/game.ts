// The writing task: an agent continues a novel's opening in its own words, and a reader reacts to each passage.
import { WriteAnswer, type WriteStart } from "../../../schemas/agent-protocol.ts";
import type { ChapterFacts } from "../../../schemas/novels.ts";
import type { Perceiver } from "../../perceiver/perceiver.ts";
import { History } from "../../readers/history.ts";
import type { ScoredTurn, ShownChapter } from "../../readers/reader.ts";
import { perceive } from "../../text/features/perceive.ts";
import { LENGTHS, passageFault, shownText, USUAL_LENGTH } from "../../text/passages.ts";
import { type Arena, Match } from "../arena.ts";
import { Episode } from "../episode.ts";
import type { Fault, Game } from "../game.ts";
import type { Story } from "./stories.ts";

export const USUAL_TURNS = 5;
export const MOST_TURNS = 30;

/** An arena whose novels all have a story. */
export type WritingArena = Arena & { stories: Map<string, Story>; turns: number; perceiver?: Perceiver };

export function writingArena(arena: Arena, stories: Map<string, Story>, turns: number): WritingArena {
  const novels = arena.readers.world.novels.filter(({ novel_id }) => stories.has(novel_id));
  return { ...arena, novels, stories, turns };
}

export class WritingGame implements Game<WriteAnswer> {
  readonly name = "write";
  readonly schema = WriteAnswer;
  readonly match: Match;
  readonly story: Story;
  readonly start: WriteStart;
  readonly episode: Episode<WriteAnswer, ScoredTurn>;
  readonly #read: string[] = [];
  readonly #history: History;
  readonly #perceiver: Perceiver | undefined;

  constructor(arena: WritingArena, reader: number) {
    const { turns } = arena;
    this.#perceiver = arena.perceiver;
    this.match = new Match(arena, reader);
    const { novel_id, title, language } = this.match.seat.novel;
    this.story = arena.stories.get(novel_id) as Story;
    const { opening } = this.story;
    this.start = { ...this.match.start, turns, task: "write", title, opening, length: LENGTHS[language] };
    const { names } = this.#describe(opening);
    this.#history = new History([{ names }]);
    const passages = { names, length: USUAL_LENGTH[language] };
    this.episode = new Episode(
      { turns, candidates: () => [], take: (answer, turn) => this.#take(answer, turn) },
      arena.kind({ ...this.match.seat, turns, anyOrder: false, passages }),
    );
  }

  faultOf({ text }: WriteAnswer): Fault | undefined {
    return passageFault(text, this.start.language);
  }

  #take({ text, ask }: WriteAnswer, turn: number): ShownChapter {
    const described = this.#describe(shownText(text));
    const chapter = this.#perceiver?.seen(described, shownText(text)) ?? described;
    const candidate = this.#history.candidateOf(chapter);
    this.#history.add(chapter);
    return { turn, chapter, candidate, text, ask: ask ?? undefined };
  }

  /** From here on the text counts as read. The opening has index 1. */
  #describe(text: string): ChapterFacts {
    const { novel_id, language } = this.start;
    // As one text: two short passages share too little to tell whether one follows the other.
    const before = this.#read.length > 0 ? [this.#read.join("\n")] : [];
    const traits = perceive(text, before, language, USUAL_LENGTH[language]);
    const index = this.#read.push(text);
    return { chapter_id: `${novel_id}_passage${index}`, novel_id, index, ...traits };
  }
}
