import { Failure } from "../../errors.ts";
import { splitNovel } from "../../text/structure/novel.ts";
import type { TextKind } from "../kind.ts";
import { describeLocated, LANGUAGE_UNKNOWN, titleFromName } from "../novel-facts.ts";
import { NovelWriter } from "../novel-parts.ts";

/** Some of Project Gutenberg's files were converted to CRLF twice. */
const LINE_END = /\r{0,2}\n|\r/;

/** A plain-text file that is one whole novel. */
export default {
  yields: ["novels", "chapters"],
  bytesASecond: 3e6,
  async parseText(text, { file }, workspace) {
    const { settings } = file;
    const novel = splitNovel(text.split(LINE_END), settings.language);
    const { language, notes } = novel;
    if (novel.chapters.length === 0) {
      throw new Failure("bad_input", "the file has no text but blank lines or boilerplate", {
        hint: "Remove it from the source.",
      });
    }
    if (!language) throw new Failure("bad_input", LANGUAGE_UNKNOWN);
    const chapters = novel.chapters.map((chapter) => ({ ...chapter, locator: `line ${chapter.line}` }));
    const described = describeLocated(chapters, language);
    // However a whole novel ends, no later chapter could pay what its ending leaves open.
    described[described.length - 1].traits.hook = { kind: "none", strength: 0, thread: "" };
    const writer = new NovelWriter(workspace);
    writer.add(
      {
        name: "",
        title: settings.title ?? (novel.title || titleFromName(file.name)),
        author: settings.author ?? novel.author,
        language,
        complete: true,
        locator: `lines ${novel.firstLine}-${novel.lastLine}`,
        chapters: described,
      },
      chapters,
    );
    return { novels: await writer.close(), notes };
  },
} satisfies TextKind;
