import * as z from "zod";
import { Calibration, SIMULATOR_VERSION } from "../../../schemas/calibration.ts";
import { ChapterFacts, isStory, type LibraryNovel, NovelRow } from "../../../schemas/novels.ts";
import { compareText } from "../../digest.ts";
import { Failure } from "../../errors.ts";
import { collect } from "../../io/store/objects.ts";
import { defaultParameters } from "../../readers/rules/parameters.ts";
import type { World } from "../../readers/rules/simulation.ts";
import { changed, type Release, readFile } from "./open.ts";
import { readRows } from "./rows.ts";

/** Refuses a release of a later simulator. For one of an earlier simulator, gives what its user must be told. */
export function checkSimulator(release: Release): string | undefined {
  const { generator } = release.manifest;
  const made = `${release.name} was made by simulator version ${generator.simulator_version}, and this is version ${SIMULATOR_VERSION}`;
  if (generator.simulator_version === SIMULATOR_VERSION) return undefined;
  if (generator.simulator_version < SIMULATOR_VERSION)
    return `${made}. It is played with today's reader, so scores may differ from those that it was released with.`;
  throw new Failure("bad_release", made, {
    hint: `Its readers would not be the same. Upgrade to novel-feedback ${generator.version} or later.`,
  });
}

/** The world that a release was simulated in, from the release's files alone. */
export async function worldOf(release: Release): Promise<World> {
  const { parameters } = release.manifest;
  const calibration = await calibrationOf(release);
  const novels = new Map<string, LibraryNovel>();
  for await (const row of readRows(release, "novels", NovelRow))
    novels.set(row.novel_id, { ...row, chapters: [] });
  for await (const chapter of readRows(release, "chapters", z.object(ChapterFacts.shape))) {
    if (isStory(chapter)) novels.get(chapter.novel_id)?.chapters.push(chapter);
  }
  const { trajectories: _, ...simulation } = parameters.simulation;
  const library = [...novels.values()].sort((a, b) => compareText(a.novel_id, b.novel_id));
  const { seed, split_by = "work" } = parameters;
  return { seed, ...simulation, split_by, calibration, novels: library };
}

export async function calibrationOf(release: Release): Promise<Calibration> {
  const file = release.manifest.documents.find(({ path }) => path === "calibration.json");
  if (!file) throw changed(release, "public_manifest.json", "it lists no calibration.json");
  const calibration = Calibration.parse(JSON.parse((await collect(readFile(release, file))).toString()));
  // An earlier simulator had fewer parameters. Those that it lacks take today's defaults.
  const listed = new Set(calibration.parameters.map(({ name }) => name));
  calibration.parameters.push(
    ...defaultParameters(release.manifest.parameters.simulation.regime).filter(
      ({ name }) => !listed.has(name),
    ),
  );
  return calibration;
}
