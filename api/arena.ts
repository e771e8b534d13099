import * as z from "zod";
import { Failure } from "../core/errors.ts";
import type { Arena } from "../core/loop/arena.ts";
import { USUAL_TURNS, type WritingArena, writingArena } from "../core/loop/continuing/game.ts";
import { returnsFrom, scoresOf, type WritingRow, type Writings } from "../core/loop/continuing/scores.ts";
import { STANDING_NAMES, standingWritings } from "../core/loop/continuing/standing.ts";
import { type ChapterWording, storiesOf } from "../core/loop/continuing/stories.ts";
import { readersOf, type Wanted } from "../core/loop/outside.ts";
import { mainArena } from "../core/loop/trials.ts";
import { READERS, type ReaderModelName } from "../core/readers/readers.ts";
import { assertNotWithdrawn, assertUnedited, openRelease, type Release } from "../core/release/read/open.ts";
import { readRows } from "../core/release/read/rows.ts";
import { checkSimulator, worldOf } from "../core/release/read/world.ts";
import { secretOf } from "../core/secret-seed.ts";
import { copiedShares } from "../core/text/copied.ts";
import { ChapterRow } from "../schemas/novels.ts";
import { lazyStore } from "./releases.ts";
import type { StoreOptions } from "./target.ts";

/** Each costs a writer's model some calls. */
const USUAL_WRITING_READERS = 100;

type Options = StoreOptions & Wanted & { readerModel?: ReaderModelName; turns?: number };

/** The closed loop of a release, and the numbers of the readers who are asked for. */
export type Contest<A extends Arena = Arena> = {
  release: Release;
  arena: A;
  readers: number[];
  note?: string;
};

export async function openArena(reference: string, options: Options): Promise<Contest> {
  if (options.turns !== undefined)
    throw new Failure("bad_call", "only the writing task takes a number of turns", {
      hint: "Add --task write.",
    });
  const opened = await arenaIn(reference, options);
  const ranked = opened.release.manifest.parameters.evaluation?.readers;
  return { ...opened, readers: readersOf(opened.arena, options, ranked) };
}

export async function openWritingArena(reference: string, options: Options): Promise<Contest<WritingArena>> {
  const { turns = USUAL_TURNS } = options;
  const opened = await arenaIn(reference, options);
  const { novels } = opened.arena.readers.world;
  if (!novels.some(({ has_text }) => has_text)) {
    const message = "the release withholds its novels' text, so there is no opening to continue";
    throw new Failure("not_found", message, { hint: "Build one from a source with `publish: text`." });
  }
  const stories = await storiesOf(novels, wordingOf(opened.release), turns);
  const arena = writingArena(opened.arena, stories, turns);
  return { ...opened, arena, readers: readersOf(arena, options, undefined, USUAL_WRITING_READERS) };
}

/** The scores of `writers`, and then those of the standing rows. */
export async function rowsOfWriters(
  { release, arena, readers }: Contest<WritingArena>,
  writers: [name: string, Writings][],
): Promise<WritingRow[]> {
  async function* library(): AsyncGenerator<string> {
    for await (const { paragraphs } of wordingOf(release))
      yield paragraphs.map(({ text }) => text).join("\n");
  }
  const standing = STANDING_NAMES.map((name): [string, Writings] => [
    name,
    standingWritings(arena, readers, name),
  ]);
  const all = [...writers, ...standing];
  const texts = all.flatMap(([, writings]) => [...writings.values()].flat().map(({ text }) => text));
  const copied = await copiedShares(new Set(texts), library());
  const author = returnsFrom(arena, readers, standingWritings(arena, readers, "author"));
  return all.map(([name, writings]) => ({ name, ...scoresOf(arena, writings, author, copied) }));
}

function wordingOf(release: Release): AsyncIterable<ChapterWording> {
  const { novel_id, index, paragraphs } = ChapterRow.shape;
  return readRows(release, "chapters", z.object({ novel_id, index, paragraphs }));
}

async function arenaIn(reference: string, options: Options): Promise<Omit<Contest, "readers">> {
  const release = await openRelease(reference, lazyStore(options));
  const note = checkSimulator(release);
  assertUnedited(release);
  assertNotWithdrawn(release);
  const { split, readerModel = "linear" } = options;
  const { seed, evaluation } = release.manifest.parameters;
  const hint = "Only the release's host has it. Anyone can use --split validation or --split train.";
  const secret = split === "test" || split === "all" ? secretOf(evaluation ?? {}, seed, hint) : undefined;
  const arena = mainArena(await worldOf(release), (await READERS[readerModel]()).default, secret?.key);
  return { release, arena, note };
}
