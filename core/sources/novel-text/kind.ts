import type { Language } from "../../../schemas/common.ts";
import type { FileSettings } from "../../../schemas/file-settings.ts";
import { Failure } from "../../errors.ts";
import { withoutAdverts } from "../../text/structure/adverts.ts";
import { doubtsOfCopies, type LocatedNovel } from "../../text/structure/located.ts";
import { splitSaved } from "../../text/structure/saved-text.ts";
import type { TextKind } from "../kind.ts";
import { LANGUAGE_UNKNOWN, titleFromName } from "../novel-facts.ts";
import { NovelWriter } from "../novel-parts.ts";

/** More damaged characters than this share, and than this count, mean a wrong encoding. */
const MAX_DAMAGED = { share: 0.01, count: 10 };
const UNTITLED =
  "The file states no title, so the novel is called by the file's name (`title` overrides that).";

/** By shape. The split stage stores an EPUB, or a novel's chapter files, as one JSON value. */
const READERS: Record<
  string,
  (text: string, language: Language | undefined, name: string) => Promise<LocatedNovel>
> = {
  text: async (text, language, name) => splitSaved(name, text, language),
  epub: async (text, language) =>
    (await import("../../text/structure/ebook.ts")).splitEbook(JSON.parse(text), language),
  chapter_files: async (text, language) =>
    (await import("../../text/structure/chapter-files.ts")).joinChapterFiles(JSON.parse(text), language),
};

/** One whole novel: a plain-text file, an EPUB, or a file for each chapter. */
export default {
  yields: ["novels", "chapters"],
  bytesASecond: 6e6,
  async parseText(text, { file, layout, part }, workspace) {
    const { settings } = file;
    const damage = damageNotes(text, settings);
    const novel = await READERS[layout.shape](text, settings.language, part.member?.name ?? file.name);
    const { language, locator } = novel;
    if (novel.chapters.length === 0) {
      throw new Failure("bad_input", "the file has no text but blank lines or boilerplate", {
        hint: "Remove it from the source.",
      });
    }
    if (!language) throw new Failure("bad_input", LANGUAGE_UNKNOWN);
    const { chapters, dropped } =
      settings.repeated_lines === "keep" ? { ...novel, dropped: 0 } : withoutAdverts(novel.chapters);
    const title = settings.title ?? novel.title;
    const writer = new NovelWriter(workspace, part.member?.name);
    writer.add(
      {
        name: "",
        title: title || titleFromName(file.name),
        author: settings.author ?? novel.author,
        language,
        complete: true,
        locator,
      },
      chapters,
    );
    const adverts = `Adverts and navigation lines that most chapters repeat were left out: ${dropped} (\`repeated_lines: keep\` keeps them).`;
    const notes = [
      ...doubtsOfCopies(chapters),
      ...novel.notes,
      ...damage,
      ...(dropped > 0 ? [adverts] : []),
      ...(title ? [] : [UNTITLED]),
    ];
    return { novels: await writer.close(), notes };
  },
} satisfies TextKind;

function damageNotes(text: string, settings: FileSettings): string[] {
  const count = settings.damaged_characters === "replace" ? (text.match(/\ufffd/g)?.length ?? 0) : 0;
  if (count > Math.max(MAX_DAMAGED.count, text.length * MAX_DAMAGED.share)) {
    throw new Failure("bad_input", `${count} of ${text.length} characters are damaged, too many to replace`, {
      hint: "The file is probably in another encoding: set `encoding` (such as windows-1252, gb18030 or big5).",
    });
  }
  return count > 0 ? [`Damaged characters that were replaced with U+FFFD: ${count}.`] : [];
}
