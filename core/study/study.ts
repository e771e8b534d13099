// A study file, and the shelf that it takes from its release.

import { readFile } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { Document, parse } from "yaml";
import * as z from "zod";
import type { Language } from "../../schemas/common.ts";
import { ChapterRow } from "../../schemas/novels.ts";
import { isPersonal } from "../../schemas/personal.ts";
import { Design, Study } from "../../schemas/pilot.ts";
import { ERASURE_REASON } from "../../schemas/release.ts";
import { compareText, sha256 } from "../digest.ts";
import { Failure, messageOf } from "../errors.ts";
import { mainArena } from "../loop/trials.ts";
import type { World } from "../readers/rules/simulation.ts";
import { assertNotWithdrawn, type Release } from "../release/read/open.ts";
import { readRows } from "../release/read/rows.ts";
import { checkSimulator, worldOf } from "../release/read/world.ts";
import { STUDY_AGENTS } from "./design/agents.ts";
import { chaptersNeeded, passagesOf, type Shelf, usableNovels } from "./design/shelf.ts";

const NOVELS = 8;
/** About ten minutes' reading. */
const MAX_LENGTH: Record<Language, number> = { en: 2_500, zh: 5_000 };

const NOTES: Partial<Record<keyof Study, string>> = {
  contact:
    "Who runs the study, and how readers reach them. It is shown with the consent, and `pilot serve` needs it.",
  release_digest: "Nothing from here down may change once a reader has begun.",
  max_length: "A longer chapter is not shown. Words, or Chinese characters.",
  agents: "Each reader has one reading with each. `pilot power` says how many readers they need.",
  turns: "Chapters in a reading: 3 to 5.",
  review_every: "A review card comes after this many chapters.",
};

const StudyOfKnownAgents = Study.extend({
  agents: Study.shape.agents.pipe(z.array(z.enum([...STUDY_AGENTS.keys()]))),
});

export type StudyFile = Study & { database: string };

export async function loadStudy(path: string): Promise<StudyFile> {
  const refuse = (message: string, details?: string[]): Failure =>
    new Failure("bad_call", message, {
      file: path,
      details,
      hint: "`novel-feedback pilot init RELEASE` writes one.",
    });
  const value: unknown = await readFile(path)
    .then((bytes) => parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes)))
    .catch((error: unknown) => {
      throw refuse(`cannot read the study file: ${messageOf(error).split("\n")[0]}`);
    });
  const { data, error } = StudyOfKnownAgents.safeParse(value);
  if (error) throw refuse("this is not a study file", z.prettifyError(error).split("\n"));
  if (data.model?.file?.path) data.model.file.path = resolve(dirname(path), data.model.file.path);
  const stem = resolve(path).replace(/\.(ya?ml|json)$/i, "");
  const release = data.release.includes("://") ? data.release : resolve(dirname(path), data.release);
  return { ...data, release, database: `${stem}.sqlite` };
}

async function worldFor(release: Release): Promise<World> {
  checkSimulator(release);
  // A study uses only the novels. If one reader's erasure stopped it, the others could not reach their own data.
  if (release.withdrawal?.reason !== ERASURE_REASON) assertNotWithdrawn(release);
  const world = await worldOf(release);
  // An agreement may end, and a pilot's copies and a model's requests could not be erased with it.
  const barred = release.manifest.sources.filter(isPersonal).map(({ id }) => id);
  const novels = world.novels.map((novel) =>
    barred.includes(novel.source_ref.source_id) ? { ...novel, has_text: false } : novel,
  );
  return { ...world, novels };
}

export async function starterStudy(release: Release, language: Language): Promise<string> {
  const limits: Omit<Design, "release_digest" | "novels"> = {
    language,
    max_length: MAX_LENGTH[language],
    agents: ["random", "no-update+planner", "full-state-update+planner"],
    turns: 5,
    pairs: 12,
    review_every: 10,
    seed: 1,
  };
  const world = await worldFor(release);
  const usable = usableNovels(world, limits);
  if (usable.length === 0) {
    throw new Failure(
      "bad_input",
      `${release.name} has no open novel in "${language}" with its text and ${chaptersNeeded(limits)} chapters of at most ${limits.max_length}`,
      { hint: "Try the other --language, or build a release with such a novel." },
    );
  }
  const chosen = usable.sort((a, b) => compareText(sha256(a.novel_id), sha256(b.novel_id))).slice(0, NOVELS);
  const { release_digest } = release.manifest;
  const title = language === "zh" ? "阅读研究" : "A reading study";
  const document = new Document({
    title,
    contact: "",
    release: release.address,
    release_digest,
    ...limits,
    novels: chosen.map(({ novel_id }) => novel_id),
  });
  const [keys, novels] = [document.contents, document.get("novels")] as {
    items: { key: { value: keyof Study; commentBefore?: string }; comment?: string }[];
  }[];
  for (const { key } of keys.items) key.commentBefore = NOTES[key.value] && ` ${NOTES[key.value]}`;
  for (const [at, item] of novels.items.entries())
    item.comment = ` ${chosen[at].title.replace(/[\s\p{Cc}]+/gu, " ")}`;
  document.comment = " To have new chapters written, add a `model` as a manifest's `writing` has one.";
  return document.toString({ lineWidth: 0 });
}

export async function shelfOf(release: Release, study: Study): Promise<Shelf> {
  if (release.manifest.release_digest !== study.release_digest)
    throw new Failure("bad_release", `${release.address} is not the release that the study was made for`);
  const world = await worldFor(release);
  const novels = usableNovels(world, study).filter(({ novel_id }) => study.novels.includes(novel_id));
  const lacking = study.novels.filter((id) => !novels.some(({ novel_id }) => novel_id === id));
  if (lacking.length > 0) {
    const need = `open text in "${study.language}" and ${chaptersNeeded(study)} chapters of at most ${study.max_length}`;
    throw new Failure("bad_call", `each of the study's novels needs ${need}`, {
      details: lacking,
      hint: "Remove these, or raise max_length.",
    });
  }
  const wanted = new Set(novels.flatMap(({ chapters }) => chapters.map(({ chapter_id }) => chapter_id)));
  const texts: Shelf["texts"] = new Map();
  for await (const { chapter_id, paragraphs } of readRows(release, "chapters", ChapterRow))
    if (wanted.has(chapter_id)) texts.set(chapter_id, paragraphs);
  const passages = passagesOf(novels, texts, study.language);
  if (passages.size < 2 * study.pairs)
    throw new Failure(
      "bad_call",
      `the novels give ${passages.size} passages, too few for ${study.pairs} pairs`,
      { hint: "Lower `pairs`." },
    );
  return {
    design: Design.strip().parse(study),
    world,
    population: mainArena(world).population,
    novels,
    texts,
    passages,
  };
}
