// A study file, and the shelf that it takes from its release.

import { readFile } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { Document, parse } from "yaml";
import * as z from "zod";
import type { Language } from "../../schemas/common.ts";
import { ChapterRow, type LibraryNovel } from "../../schemas/novels.ts";
import { isPersonal } from "../../schemas/personal.ts";
import { AUTHOR, Design, MAX_NOVELS, Study } from "../../schemas/pilot.ts";
import { ERASURE_REASON } from "../../schemas/release.ts";
import { compareText, sha256 } from "../digest.ts";
import { Failure, messageOf } from "../errors.ts";
import { mainArena } from "../loop/trials.ts";
import { average } from "../math/numbers.ts";
import type { World } from "../readers/rules/simulation.ts";
import { assertNotWithdrawn, type Release } from "../release/read/open.ts";
import { readRows } from "../release/read/rows.ts";
import { checkSimulator, worldOf } from "../release/read/world.ts";
import { counted } from "../report/numbers.ts";
import { USUAL_LENGTH } from "../text/passages.ts";
import { STUDY_AGENTS } from "./design/agents.ts";
import { cautionsIn } from "./design/cautions.ts";
import { novelIdOf, passagesIn } from "./design/passages.ts";
import { passagesNeeded, type Shelf, stock } from "./design/shelf.ts";
import { storiesFrom } from "./design/stories.ts";

/** Under a minute's reading. */
const MAX_LENGTH: Record<Language, number> = { en: 180, zh: 260 };
const WORDS_A_TOKEN = 0.75;
const STARTER = {
  agents: ["no-update", "full-state-update"],
  pairs: 6,
  turns: 3,
  choices: 10,
  review_every: 3,
  seed: 1,
};

const NOTES: Partial<Record<keyof Study, string>> = {
  contact:
    "Who runs the study, and how readers reach them. It is shown with the consent, and `pilot serve` needs it.",
  release_digest: "Nothing from here down may change once a reader has begun.",
  max_length: "The longest passage, in words or Chinese characters.",
  agents:
    "The main question is whether readers prefer the last to the first. `pilot power` says how many it takes.",
  pairs: "Choices between two passages, from which the agents learn a reader's tastes.",
  turns: "Passages that a reader rates with each agent: 3 to 5.",
  choices: "Direct choices between two agents' passages. They decide the result.",
  review_every: "A review card comes after this many rated passages.",
  novels:
    "In brackets are the whole novel's slurs, dated words and damaged characters. No passage with one is shown.",
};

const StudyOfKnownAgents = Study.superRefine(({ agents, writers = {}, model }, context) => {
  const own = Object.keys(writers);
  const writing = [AUTHOR, ...own];
  const refuse = (message: string, ...path: (string | number)[]): void =>
    context.addIssue({ code: "custom", message, path });
  for (const name of own) {
    if (name === AUTHOR || STUDY_AGENTS.has(name)) refuse("is the name of a built-in agent", "writers", name);
    else if (!agents.includes(name)) refuse("must be among `agents` too", "writers", name);
  }
  for (const [at, agent] of agents.entries()) {
    if (writing.includes(agent)) continue;
    if (!STUDY_AGENTS.has(agent))
      refuse(`must be one of ${[...STUDY_AGENTS.keys(), ...writing].join(", ")}`, "agents", at);
    else if (!model && agents.some((other) => writing.includes(other)))
      refuse("needs a `model` to write with, beside an agent that writes", "agents", at);
  }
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
  for (const file of [data.model?.file, data.reader?.model.file])
    if (file?.path) file.path = resolve(dirname(path), file.path);
  for (const [name, file] of Object.entries(data.writers ?? {}))
    data.writers = { ...data.writers, [name]: resolve(dirname(path), file) };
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

function openIn({ novels }: World, language: Language): LibraryNovel[] {
  return novels.filter((novel) => novel.has_text && novel.language === language);
}

async function textsOf(release: Release, open: LibraryNovel[]): Promise<Map<LibraryNovel, ChapterRow[]>> {
  const rows = new Map(open.map(({ novel_id }) => [novel_id, [] as ChapterRow[]]));
  for await (const row of readRows(release, "chapters", ChapterRow)) rows.get(row.novel_id)?.push(row);
  return new Map(open.map((novel) => [novel, rows.get(novel.novel_id) ?? []]));
}

function describeNovel({ title }: LibraryNovel, rows: ChapterRow[]): string {
  const { words, damaged } = cautionsIn(
    rows.flatMap(({ paragraphs }) => paragraphs.map(({ text }) => text)).join("\n"),
  );
  const cautions = [...words].sort((a, b) => b[1] - a[1]).map(([word, times]) => `${word} ${times}`);
  if (damaged > 0) cautions.push(counted(damaged, "damaged character"));
  return ` ${title.replace(/[\s\p{Cc}]+/gu, " ")}${cautions.length > 0 ? ` (${cautions.join(", ")})` : ""}`;
}

export async function starterStudy(release: Release, language: Language): Promise<string> {
  const limits = { language, max_length: MAX_LENGTH[language], ...STARTER };
  const novels = openIn(await worldFor(release), language)
    .sort((a, b) => compareText(sha256(a.novel_id), sha256(b.novel_id)))
    .slice(0, MAX_NOVELS);
  const usable = [...(await textsOf(release, novels))]
    .filter(([novel, rows]) => !passagesIn(novel, rows, limits.max_length).next().done)
    .sort(([a], [b]) => compareText(a.title, b.title));
  const needed = passagesNeeded(limits);
  const { size } = stock(
    usable.map(([novel, rows]) => passagesIn(novel, rows, limits.max_length)),
    needed,
  );
  if (size < passagesNeeded({ ...limits, turns: 3, pairs: 0, choices: 1 })) {
    throw new Failure(
      "bad_input",
      `the open novels of ${release.name} in "${language}" give ${counted(size, "passage")}, too few for a study`,
      { hint: "Try the other --language, or build a release with more novels." },
    );
  }
  // A small shelf gets a shorter study.
  while (passagesNeeded(limits) > size) {
    const longest = limits.turns > 3 ? "turns" : limits.pairs >= limits.choices ? "pairs" : "choices";
    limits[longest]--;
  }
  const { release_digest } = release.manifest;
  const document = new Document({
    title: language === "zh" ? "阅读研究" : "A reading study",
    contact: "",
    release: release.address,
    release_digest,
    ...limits,
    novels: usable.map(([{ novel_id }]) => novel_id),
  });
  const [keys, listed] = [document.contents, document.get("novels")] as {
    items: { key: { value: keyof Study; commentBefore?: string }; comment?: string }[];
  }[];
  for (const { key } of keys.items) key.commentBefore = NOTES[key.value] && ` ${NOTES[key.value]}`;
  for (const [at, item] of listed.items.entries()) item.comment = describeNovel(...usable[at]);
  document.comment = " To recruit on a panel site, or to have stories written, see docs/pilot.md.";
  return document.toString({ lineWidth: 0 });
}

export async function shelfOf(release: Release, study: Study): Promise<Shelf> {
  if (release.manifest.release_digest !== study.release_digest)
    throw new Failure("bad_release", `${release.address} is not the release that the study was made for`);
  const world = await worldFor(release);
  const listed = openIn(world, study.language).filter(({ novel_id }) => study.novels.includes(novel_id));
  const texts = [...(await textsOf(release, listed))];
  const passages = stock(
    texts.map(([novel, rows]) => passagesIn(novel, rows, study.max_length)),
    passagesNeeded(study),
  );
  const design = Design.strip().parse(study);
  const isWritten = study.model ?? study.agents.some((agent) => !STUDY_AGENTS.has(agent));
  const lengthOf = (agent: string): number =>
    STUDY_AGENTS.has(agent) ? WORDS_A_TOKEN * study.chapter_tokens : USUAL_LENGTH[study.language];
  const length = average(study.agents.map(lengthOf));
  return {
    design,
    world,
    population: mainArena(world).population,
    novels: texts.map(([novel]) => novel),
    passages,
    writing: isWritten ? { stories: storiesFrom([...passages.values()], design), length } : undefined,
  };
}

/** Apart from `shelfOf`, since a study that takes no more answers needs no passages. */
export function assertStocked({ design, passages, writing }: Shelf): void {
  const stocked = new Set([...passages.keys()].map(novelIdOf));
  const lacking = design.novels.filter((id) => !stocked.has(id));
  if (lacking.length > 0) {
    const need = `open text in "${design.language}", with a passage of at most ${design.max_length}`;
    throw new Failure("bad_call", `each of the study's novels needs ${need}`, {
      details: lacking,
      hint: "Remove these, or raise max_length.",
    });
  }
  if (writing?.stories.length === 0)
    throw new Failure("bad_call", `no novel goes on for ${design.turns} passages that may be shown`, {
      hint: `Add novels, or leave out ${AUTHOR}.`,
    });
  const needed = writing ? 2 * design.pairs + 1 : passagesNeeded(design);
  if (passages.size < needed)
    throw new Failure(
      "bad_call",
      `the novels give ${counted(passages.size, "passage")}, and the study needs ${needed}`,
      {
        hint: "Add novels, or lower `pairs`, `choices` or `turns`.",
      },
    );
}
