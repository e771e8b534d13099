// Which files of a zip or a folder stand alone, and which are one novel together.
import { posix } from "node:path";
import type { FileSettings } from "../../../schemas/file-settings.ts";
import { compareText } from "../../digest.ts";
import { Failure } from "../../errors.ts";
import { readerOf } from "../../io/formats/chunks.ts";
import { withinOneNovel } from "../../io/formats/limits.ts";
import { EPUB_CONTAINER, holdsData, type Member } from "../../io/formats/members.ts";
import { START } from "../../io/formats/positions.ts";
import { collect } from "../../io/store/objects.ts";
import { extentOf } from "../../text/structure/chapter-files.ts";
import { inReadingOrder, numbersIn } from "../../text/structure/file-order.ts";
import { readLabel } from "../../text/structure/read-label.ts";
import { type Decoded, proseOf, withText } from "./decoded.ts";

const FILES_SAMPLED = 5;
/** About forty thousand words: a larger file is taken for a novel unread. */
const MAX_CHAPTER_BYTES = 1 << 18;
const BOOK = /\.(?:epub|zip)$/i;

/** For several files, `name` is their folder, or "" for the top, and their own names are from there. */
export type Work = { name: string; form: "file" | "chapters" | "epub"; members: Member[] };

/** `prose` says that the files are novels' text, and not records. */
export async function findWorks(members: Member[], settings: FileSettings, prose: boolean): Promise<Work[]> {
  const roots = members.flatMap(({ name }) =>
    `/${name}`.endsWith(`/${EPUB_CONTAINER}`) ? [name.slice(0, -EPUB_CONTAINER.length)] : [],
  );
  const works = roots.map((root) =>
    together(
      root.slice(0, -1),
      "epub",
      members.filter(({ name }) => name.startsWith(root)),
    ),
  );
  const folders = new Map<string, Member[]>();
  for (const member of members.filter(holdsData)) {
    if (roots.some((root) => member.name.startsWith(root))) continue;
    if (!prose || settings.each_file === "novel" || BOOK.test(member.name)) works.push(alone(member));
    else {
      const folder = settings.each_file === "chapter" ? "" : novelFolderOf(member.name);
      const files = folders.get(folder) ?? [];
      folders.set(folder, files);
      files.push(member);
    }
  }
  for (const [folder, files] of folders) {
    const novel = together(folder, "chapters", files);
    novel.members = inReadingOrder(novel.members);
    if (settings.each_file === "chapter" || (await areChapters(novel.members, settings))) works.push(novel);
    else for (const file of files) works.push(alone(file));
  }
  return works.sort((a, b) => compareText(a.name, b.name));
}

function alone(member: Member): Work {
  return { name: member.name, form: "file", members: [member] };
}

function together(folder: string, form: Work["form"], members: Member[]): Work {
  const start = folder === "" ? 0 : folder.length + 1;
  return {
    name: folder,
    form,
    members: members.map((member) => ({ ...member, name: member.name.slice(start) })),
  };
}

/** A file's folder, or the one above where that is a volume's. */
function novelFolderOf(name: string): string {
  const folders = name.split("/").slice(0, -1);
  const isVolume = (folder: string): boolean =>
    readLabel(folder.replace(/[_-]/g, " ").replace(/^./, (first) => first.toUpperCase()))?.kind ===
    "division";
  return folders.slice(0, folders.findLastIndex((folder) => !isVolume(folder)) + 1).join("/");
}

/** Files are chapters if most of a sample are no whole novels, and their names or their headings have numbers. */
async function areChapters(files: Member[], settings: FileSettings): Promise<boolean> {
  if (files.length < 2) return false;
  const stride = Math.ceil(files.length / FILES_SAMPLED);
  const extents: ReturnType<typeof extentOf>[] = [];
  for (const file of files.filter((_, i) => i % stride === 0)) {
    const text = file.bytes > MAX_CHAPTER_BYTES ? undefined : await sampled(file, settings);
    extents.push(text === undefined ? "novel" : extentOf(text));
  }
  const most = (extent: string): boolean =>
    extents.filter((found) => found === extent).length * 2 >= extents.length;
  const numbered = files.filter(({ name }) => numbersIn(posix.basename(name)).length > 0);
  return !most("novel") && (numbered.length * 2 > files.length || most("one"));
}

/** A file that cannot be read is refused later, under its own name. */
function sampled(file: Member, settings: FileSettings): Promise<string> {
  return readProse(file, settings).then(
    ({ text }) => text,
    (error: unknown) => (error instanceof Failure && error.code === "bad_input" ? "" : Promise.reject(error)),
  );
}

/** The whole of a file that is a chapter. */
export async function readProse(
  member: Member,
  settings: FileSettings,
): Promise<{ text: string; found?: Decoded["found"] }> {
  const bytes = await collect(withinOneNovel(member.read()));
  if (bytes.length === 0) return { text: "" };
  return withText(
    { read: readerOf(bytes), bytes: bytes.length, settings, prose: true },
    async ({ text, found }) => {
      const whole = proseOf({ bytes: await collect(withinOneNovel(text())), at: START }, settings);
      return { text: whole.replace(/^\ufeff+/, ""), found };
    },
  );
}
