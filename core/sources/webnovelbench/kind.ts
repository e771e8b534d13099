import type { Language } from "../../../schemas/common.ts";
import type { FileSettings } from "../../../schemas/file-settings.ts";
import { Failure } from "../../errors.ts";
import { BadRecord } from "../../io/formats/faults.ts";
import { BARE_STRING } from "../../io/formats/fields.ts";
import { MIB } from "../../io/formats/limits.ts";
import { textOf } from "../../io/formats/values.ts";
import { detectLanguage } from "../../text/language.ts";
import { splitChapter } from "../../text/structure/excerpt.ts";
import type { RecordKind, Shape } from "../kind.ts";
import { LANGUAGE_UNKNOWN, titleFromName } from "../novel-facts.ts";
import { NovelWriter } from "../novel-parts.ts";
import type { ParsedNovel } from "../parsed.ts";

type Written = { text: string; locator: string };

const LANGUAGE_SAMPLE_LENGTH = 600;
const SCORES_ONLY = "Some records hold scores but no chapters, and give no novel.";
const EMPTY_CHAPTERS = "Chapters with no text were left out.";

/** An array of novels, each with a model's scores, which are not used, and an excerpt. */
const scored: Shape = {
  name: "scored",
  needs: ["novel"],
  open({ file: { settings }, part }, workspace) {
    const writer = new NovelWriter(workspace, part.member?.name);
    const notes = new Set<string>();
    return {
      add(fields, where) {
        const name = textOf(fields.novel, "novel").trim();
        if (name === "") throw new BadRecord("novel is missing");
        const texts = chapterTexts(fields.chapters);
        if (texts.length === 0) return void notes.add(SCORES_ONLY);
        const locator = `byte ${where().byte}`;
        const written = texts.map((text, i) => ({ text, locator: `${locator}, chapters[${i}]` }));
        const language = settings.language ?? languageOf(written);
        if (!language) throw new BadRecord(LANGUAGE_UNKNOWN);
        const added = addExcerpt(
          writer,
          { name, ...titleAndAuthor(name, settings), language, locator },
          written,
        );
        if (added === 0) throw new BadRecord("no chapter has any text");
        if (added < written.length) notes.add(EMPTY_CHAPTERS);
      },
      flush: () => writer.flush(),
      finish: async () => ({ novels: await writer.close(), notes: [...notes] }),
    };
  },
};

/** A bare array of one novel's chapters. */
const raw: Shape = {
  name: "chapters",
  needs: [BARE_STRING],
  oneNovel: true,
  open({ file: { name, settings }, part }, workspace) {
    const written: Written[] = [];
    return {
      add(fields, where) {
        if (!(BARE_STRING in fields)) throw new BadRecord("a chapter is not text");
        written.push({ text: textOf(fields[BARE_STRING], "a chapter"), locator: `byte ${where().byte}` });
      },
      async finish() {
        const language = settings.language ?? languageOf(written);
        if (!language) throw new Failure("bad_input", LANGUAGE_UNKNOWN);
        const writer = new NovelWriter(workspace, part.member?.name);
        const about = {
          name: "",
          ...titleAndAuthor(titleFromName(name), settings),
          language,
          locator: "whole file",
        };
        const added = addExcerpt(writer, about, written);
        if (added === 0)
          throw new Failure("bad_input", "no chapter has any text", { hint: "Remove the file." });
        return { novels: await writer.close(), notes: added < written.length ? [EMPTY_CHAPTERS] : [] };
      },
    };
  },
};

export default {
  yields: ["novels", "chapters"],
  bytesASecond: 6e6,
  shapes: [scored, raw],
  partBytes: 16 * MIB,
} satisfies RecordKind;

function chapterTexts(chapters: unknown): string[] {
  if (chapters === undefined || chapters === null) return [];
  if (!Array.isArray(chapters) || chapters.some((text) => typeof text !== "string")) {
    throw new BadRecord("chapters is not a list of strings");
  }
  return chapters.map((text) => textOf(text, "a chapter"));
}

function languageOf(written: Written[]): Language | undefined {
  const each = Math.ceil(LANGUAGE_SAMPLE_LENGTH / Math.min(written.length, 10));
  return detectLanguage(written.map(({ text }) => text.slice(0, each)).join("\n"));
}

/** A name may look like `《title》（校对版全本）作者：name`. */
function titleAndAuthor(name: string, settings: FileSettings): { title: string; author: string } {
  const [before, author = ""] = name.replace(/\.txt$/i, "").split(/作者\s*[:：]/);
  const title = (/《([^《》]+)》/.exec(before)?.[1] ?? before).trim() || name;
  return { title: settings.title ?? title, author: settings.author ?? author.trim() };
}

/** Gives the number of chapters that have text. With none, nothing is added. */
function addExcerpt(
  writer: NovelWriter,
  about: Omit<ParsedNovel, "complete" | "chapters">,
  written: Written[],
): number {
  const chapters = written
    .map(({ text, locator }) => ({ locator, ...splitChapter(text, about.language) }))
    .filter(({ paragraphs }) => paragraphs.length > 0);
  if (chapters.length > 0) writer.add({ ...about, complete: false }, chapters);
  return chapters.length;
}
