// Cuts a zip or an EPUB into parts: those of each file in it, or one for each novel that is made of several files.
import { Readable } from "node:stream";
import { measure, sha256 } from "../../digest.ts";
import { Failure, within } from "../../errors.ts";
import { headOf, readerOf, skipBytes } from "../../io/formats/chunks.ts";
import { MAX_INNER_EPUB_BYTES, MAX_NOVEL_BYTES, MIB, novelTooLarge } from "../../io/formats/limits.ts";
import { EPUB_CONTAINER, holdsData, isZip, type Member } from "../../io/formats/members.ts";
import { START } from "../../io/formats/positions.ts";
import { type Allowance, allowanceFor, openZip } from "../../io/formats/zip.ts";
import { collect } from "../../io/store/objects.ts";
import type { Chunks, Range } from "../../io/store/store.ts";
import type { Workspace } from "../../io/store/workspace.ts";
import type { ChapterFile } from "../../text/structure/chapter-files.ts";
import { loadKind } from "../kinds.ts";
import type { Layout, Part, RawFile, SplitResult } from "../parsed.ts";
import { wholeLayout } from "../parsed.ts";
import { storedParts } from "./parts.ts";
import { type SplitOptions, splitText } from "./split-text.ts";
import { findWorks, readProse, type Work } from "./works.ts";

/** A file is read several times to find how it is written. Up to this size it is unpacked only once. */
const HELD_BYTES = 16 * MIB;
const OFFICE = /^(?:\[Content_Types\]\.xml|META-INF\/manifest\.xml)$/;

type Job = {
  file: RawFile;
  prose: boolean;
  allowance: Allowance;
  workspace: Workspace;
  options: SplitOptions;
};

export async function splitZip(
  file: RawFile,
  read: (range: Range) => Chunks,
  workspace: Workspace,
  options: SplitOptions,
): Promise<SplitResult> {
  const allowance = allowanceFor(file.bytes);
  const members = await openZip(read, file.bytes, allowance);
  assertNoOffice(members);
  const job = { file, prose: "parseText" in (await loadKind(file.kind)), allowance, workspace, options };
  const works = await findWorks(members, file.settings, job.prose);
  if (works.length === 0)
    throw new Failure("bad_input", "the zip holds no file of data", { hint: "Check how it was packed." });
  const passedOver = members.filter((member) => !holdsData(member)).length;
  const notes =
    passedOver > 0 && works.some(({ form }) => form !== "epub")
      ? [`Hidden files, pictures, read-mes and the like in the zip were passed over: ${passedOver}.`]
      : [];

  const parts: Part[] = [];
  for (const [index, work] of works.entries()) {
    const {
      layout,
      parts: own,
      ...content
    } = await within(work.name, () => splitWork(work, `${index}-`, job));
    if (work.name === "" && works.length === 1)
      return { layout: { ...layout, notes: [...layout.notes, ...notes] }, parts: own };
    for (const part of own) {
      const member = {
        ...content,
        name: work.name || file.name,
        layout: part.index === 0 ? layout : { ...layout, notes: [] },
      };
      parts.push({ ...part, index: parts.length, member });
    }
  }
  return { layout: wholeLayout("zip", notes), parts };
}

async function splitWork(work: Work, prefix: string, job: Job): Promise<SplitResult & { sha256: string }> {
  if (work.form === "epub") return splitEpub(work.members, prefix, job);
  if (work.form === "chapters") return splitChapters(work.members, prefix, job);
  const [member] = work.members;
  let held = member.bytes <= HELD_BYTES ? await collect(member.read()) : undefined;
  if (isZip(held ?? (await headOf(member.read(), 4)))) {
    if (member.bytes > MAX_INNER_EPUB_BYTES) throw nested();
    held ??= await collect(member.read());
    const inner = await openZip(readerOf(held), held.length, job.allowance);
    assertNoOffice(inner);
    if (!inner.some(({ name }) => name === EPUB_CONTAINER)) throw nested();
    return splitEpub(inner, prefix, job);
  }
  const read = held ? readerOf(held) : (range?: Range): Chunks => skipBytes(member.read(), range?.start ?? 0);
  const content = await measure(read());
  const split = await splitText({ ...job.file, ...content }, { read, prefix }, job.workspace, job.options);
  return { ...split, sha256: content.sha256 };
}

async function splitEpub(members: Member[], prefix: string, job: Job): ReturnType<typeof splitWork> {
  if (!job.prose)
    throw new Failure("bad_input", "the file is an EPUB", {
      hint: "List it in a source of the kind novel_text.",
    });
  const { readEpub } = await import("../../io/formats/epub/epub.ts");
  return asOnePart(await readEpub(members, job.file.settings), wholeLayout("epub", []), prefix, job);
}

async function splitChapters(members: Member[], prefix: string, job: Job): ReturnType<typeof splitWork> {
  const { settings } = job.file;
  const files: ChapterFile[] = [];
  const guessed = new Set<string>();
  let bytes = 0;
  for (const member of members) {
    const { text, found } = await within(member.name, () => readProse(member, settings));
    bytes += Buffer.byteLength(text);
    if (bytes > MAX_NOVEL_BYTES) throw novelTooLarge();
    if (found && found.notes.length > 0) guessed.add(found.encoding);
    files.push({ name: member.name, text });
  }
  const notes = [
    ...(settings.each_file
      ? []
      : [`${files.length} files were read as the chapters of one novel (\`each_file\` overrides that).`]),
    ...[...guessed].map(
      (encoding) => `Files that are not UTF-8 were read as ${encoding} (\`encoding\` overrides that).`,
    ),
  ];
  return asOnePart(files, wholeLayout("chapter_files", notes), prefix, job);
}

async function asOnePart(
  novel: object,
  layout: Layout,
  prefix: string,
  { workspace }: Job,
): ReturnType<typeof splitWork> {
  const bytes = Buffer.from(JSON.stringify(novel));
  const blocks = Readable.from([{ bytes, at: START }]);
  const parts = await storedParts(blocks, Number.POSITIVE_INFINITY, workspace, prefix + layout.shape);
  return { layout, parts, sha256: sha256(bytes) };
}

function assertNoOffice(members: Member[]): void {
  if (!members.some(({ name }) => OFFICE.test(name)) || members.some(({ name }) => name === EPUB_CONTAINER))
    return;
  throw new Failure("bad_input", "the file is a workbook or an Office document, not data that can be read", {
    hint: "Save it as CSV or plain text.",
  });
}

function nested(): Failure {
  return new Failure(
    "bad_input",
    `a zip inside a zip is read only if it is an EPUB of up to ${MAX_INNER_EPUB_BYTES / MIB} MiB`,
    {
      hint: "Unpack the outer one, and list the folder.",
    },
  );
}
