import * as z from "zod";
import { Failure, problemsOf } from "../core/errors.ts";
import { type NovelText, type Readership, receptionOf } from "../core/readers/rules/reception.ts";
import { sampleReaders } from "../core/readers/rules/sample-readers.ts";
import { novelsWithText } from "../core/sources/ingest/in-process.ts";
import { KIND_NAMES } from "../core/sources/kinds.ts";
import { chapterOf } from "../core/text/features/perceive.ts";
import { detectLanguage } from "../core/text/language.ts";
import { FileSettings } from "../schemas/file-settings.ts";
import type { Reception } from "../schemas/read.ts";
import { checked } from "./arguments.ts";
import { filesAt } from "./local-files.ts";
import type { StoreOptions } from "./target.ts";

export type ReadOptions = StoreOptions & {
  /** Whose readers to use. By default, the sample's, which need no store. */
  release?: string;
  /** How many. By default, 200. */
  readers?: number;
  /** By default, `novel_text`. */
  kind?: string;
  /** Which novel, from 1, where the file or folder holds several. */
  novel?: number;
  /** An OpenAI-compatible server, or a GGUF file, whose model perceives the chapters and words the comments. */
  readerEndpoint?: string;
  /** The model to ask for at that server. */
  readerName?: string;
  /** As for a file in a manifest, such as `{ language: "zh" }`. */
  settings?: z.input<typeof FileSettings>;
};

const MOST_READERS = 100_000;
const TITLES_SHOWN = 10;

const Choice = z.object({
  release: z.string().optional(),
  readers: z.int().positive().max(MOST_READERS).default(200),
  kind: z.enum(KIND_NAMES).default("novel_text"),
  novel: z.int().positive().optional(),
  readerEndpoint: z.string().optional(),
  readerName: z.string().optional(),
  settings: FileSettings.default({}),
});
type Choice = z.infer<typeof Choice>;

const Chapters = z.object({ chapters: z.array(z.string().regex(/\S/, "A chapter needs some text")).min(1) });

/**
 * Has simulated readers read a novel: a path, or its chapters' texts with a paragraph on each line. The same readers
 * meet every text with the same luck, so two drafts can be compared.
 */
export async function read(
  novel: string | { chapters: string[] },
  options: ReadOptions = {},
): Promise<Reception> {
  return readWarning(novel, options, (warning) => process.emitWarning(warning));
}

export async function readWarning(
  novel: string | { chapters: string[] },
  options: ReadOptions,
  warn: (warning: string) => void,
): Promise<Reception> {
  const choice = checked(Choice, options);
  const readers =
    choice.release === undefined ? sampleReaders() : await readersOf(choice.release, options, warn);
  const text =
    typeof novel === "string" ? await novelAt(novel, choice) : novelOf(checked(Chapters, novel), choice);
  if (choice.readerEndpoint === undefined) return receptionOf(text, readers, choice.readers);
  const { receptionByModel } = await import("./read-by-model.ts");
  return receptionByModel(text, readers, choice.readers, choice.readerEndpoint, choice.readerName);
}

/** What opens a release is loaded only here, as it takes longer than reading a novel does. */
async function readersOf(
  reference: string,
  options: StoreOptions,
  warn: (warning: string) => void,
): Promise<Readership> {
  const { openNamed } = await import("./releases.ts");
  const { assertNotWithdrawn } = await import("../core/release/read/open.ts");
  const { calibrationOf, checkSimulator } = await import("../core/release/read/world.ts");
  const release = await openNamed(reference, options);
  assertNotWithdrawn(release);
  const note = checkSimulator(release);
  if (note) warn(note);
  return { seed: release.manifest.parameters.seed, calibration: await calibrationOf(release) };
}

function novelOf({ chapters }: { chapters: string[] }, { settings }: Choice): NovelText {
  const language = settings.language ?? detectLanguage(chapters.join("\n"));
  if (language)
    return { title: settings.title ?? "", language, complete: false, chapters: chapters.map(chapterOf) };
  throw new Failure("bad_input", "the text is neither English nor Chinese", {
    hint: "If it is, say which in `settings.language`.",
  });
}

async function novelAt(path: string, { kind, settings, novel: wanted }: Choice): Promise<NovelText> {
  const titles: string[] = [];
  let found: NovelText | undefined;
  for (const { file, read } of await filesAt(path, kind, settings)) {
    try {
      for await (const { novel, texts } of novelsWithText(file, read))
        if (titles.push(novel.title) === (wanted ?? 1)) found = { ...novel, chapters: texts };
    } catch (error) {
      throw new Failure(problemsOf(error, { file: path }));
    }
    if (found && wanted) break;
  }
  if (found && (wanted || titles.length === 1)) return found;
  if (titles.length === 0)
    throw new Failure("bad_input", "there is no novel in it", {
      file: path,
      hint: `\`inspect --kind ${kind}\` shows what was made of it.`,
    });
  throw new Failure(
    "bad_call",
    `${path} holds ${titles.length} ${titles.length === 1 ? "novel" : "novels"}`,
    {
      details: titles.slice(0, TITLES_SHOWN).map((title, at) => `${at + 1}: ${title}`),
      hint: "Choose one by its number, with --novel.",
    },
  );
}
