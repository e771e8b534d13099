// `evaluate --reader-endpoint`: a model perceives each passage and words the comments.
import type { Contest } from "../../api/arena.ts";
import { together } from "../../core/agents/writing/together.ts";
import { digestOf } from "../../core/digest.ts";
import { Failure } from "../../core/errors.ts";
import { Budget } from "../../core/io/models/budget.ts";
import { Caller } from "../../core/io/models/caller.ts";
import { modelAt } from "../../core/io/models/open.ts";
import { Recorder } from "../../core/io/models/recorder.ts";
import { FolderStore } from "../../core/io/store/folder.ts";
import type { WritingArena, WritingGame } from "../../core/loop/continuing/game.ts";
import { STANDING_NAMES, standingWritings } from "../../core/loop/continuing/standing.ts";
import { Perceiver } from "../../core/perceiver/perceiver.ts";
import { assertPerceives } from "../../core/perceiver/ratings.ts";
import { shownText } from "../../core/text/passages.ts";
import type { WriteAnswer } from "../../schemas/agent-protocol.ts";
import { READER_KEY, releasedModel } from "../../schemas/writing.ts";
import type { Field } from "../agent/entry.ts";

/** Beside the checkpoints, so that a rerun meets the same reader and pays nothing. */
const ANSWERS = "evaluations/reader";
const REQUESTS_AT_ONCE = 4;

export type ReaderWithModel = {
  name: string;
  perceiver: Perceiver;
  /** It tells a checkpoint of this reader from another's. */
  identity: string;
  hooks: Required<Pick<Field<WriteAnswer>, "prepare" | "worded">>;
  close(): Promise<void>;
};

export async function openReader(place: string, name: string | undefined): Promise<ReaderWithModel> {
  const source = await modelAt(place, name, READER_KEY);
  if (source.endpoint && name === undefined) {
    const message = "--reader-endpoint needs the model's name, under which its answers are recorded";
    throw new Failure("bad_call", message, { hint: "Add --reader-name." });
  }
  const recorder = new Recorder(new FolderStore(ANSWERS), new Budget(Number.POSITIVE_INFINITY));
  const caller = new Caller(recorder.budget, REQUESTS_AT_ONCE, () => Number.POSITIVE_INFINITY);
  recorder.caller = caller;
  caller.open(source);
  // An agent inherits the environment.
  delete process.env[READER_KEY];
  const perceiver = new Perceiver(recorder.model(source));
  return {
    name: source.name,
    perceiver,
    identity: digestOf(releasedModel(source)),
    hooks: {
      prepare: ({ text }) => perceiver.read(shownText(text)),
      worded: ({ episode, start }, event) =>
        perceiver.worded(event, shownText(episode.answers[event.turn - 1].text), start.language),
    },
    close: () => caller.close(),
  };
}

/** The standing rows are read before the agent starts, so that a reader's model that fails costs no passage. */
export async function seat(
  { perceiver }: ReaderWithModel,
  { arena, readers }: Contest<WritingArena>,
): Promise<void> {
  await assertPerceives(perceiver.model);
  arena.perceiver = perceiver;
  const answers = STANDING_NAMES.flatMap((name) =>
    [...standingWritings(arena, readers, name).values()].flat(),
  );
  await together(answers, ({ text }) => perceiver.read(shownText(text)));
}

/** Gives a game that was played again the comments that its agent was shown. */
export async function withComments(game: WritingGame, { hooks }: ReaderWithModel): Promise<WritingGame> {
  for (const turn of game.episode.turns) turn.observed = await hooks.worded(game, turn.observed);
  return game;
}
