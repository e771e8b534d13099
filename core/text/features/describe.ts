import type { Language } from "../../../schemas/common.ts";
import type { ChapterText, NovelRow } from "../../../schemas/novels.ts";
import {
  AXES,
  type Axis,
  type ChapterTraits,
  type ContentFeatures,
  MAX_NAMES,
  type SceneClass,
} from "../../../schemas/novels.ts";
import { craftOf } from "../craft/craft.ts";
import type { Loaded } from "../craft/fluency.ts";
import { measureAxes, scaleAxis } from "./axes.ts";
import { continuityRisk } from "./continuity.ts";
import { findHook, oftenAbsent } from "./hook.ts";
import { READERS } from "./languages.ts";
import { findPrefaces } from "./prefaces.ts";
import type { Mention } from "./tally.ts";
import { TEXT_AXES } from "./weights.ts";

/** Set so that each scene class holds about a third of the classics' chapters. */
const CONFLICT_TENSION = 0.6;
const SOCIAL_DIALOGUE = 0.52;

/** Only a release of an earlier simulator lacks any of the traits. */
export type Described = Required<ChapterTraits>;

/** What a build says of a parsed novel's chapters. */
export function describeNovel(
  { language, complete }: Pick<NovelRow, "language" | "complete">,
  chapters: ChapterText[],
): Described[] {
  const isOutside = findPrefaces(chapters);
  const [first, end] = [isOutside.indexOf(false), isOutside.lastIndexOf(false) + 1];
  // The story is described as it is read, with nothing around it.
  const traits = describeChapters(chapters.slice(first, end), language);
  // However a whole novel ends, no later chapter could pay what its ending leaves open.
  if (complete) traits[traits.length - 1].hook = { kind: "none", strength: 0, thread: "" };
  const marked = (outside: ChapterText[]): Described[] =>
    outside.map((chapter) => ({ ...describeChapters([chapter], language)[0], front_matter: true }));
  return [...marked(chapters.slice(0, first)), ...traits, ...marked(chapters.slice(end))];
}

/**
 * The traits of one novel's chapters, given in order. They depend on that novel alone, and not on its headings.
 * A longer text can have more extreme features, unless all are measured as if they had `evenLength`.
 */
export function describeChapters(
  chapters: ChapterText[],
  language: Language,
  evenLength?: number,
): Described[] {
  const allParagraphs: string[] = [];
  for (const chapter of chapters) for (const paragraph of chapter.paragraphs) allParagraphs.push(paragraph);
  const mentions = READERS[language].findMentions(allParagraphs);
  let end = 0;
  const byChapter = chapters.map(({ paragraphs }) => {
    end += paragraphs.length;
    return mentions.slice(end - paragraphs.length, end);
  });
  const names = byChapter.map(salientNames);
  const awaited = oftenAbsent(names);
  const recent: string[][] = [];
  const described = chapters.map(({ paragraphs }, at) => {
    const { traits, loaded } = describeChapter(
      paragraphs,
      byChapter[at],
      names[at],
      recent,
      awaited,
      language,
      evenLength,
    );
    recent.push(traits.names);
    return { paragraphs, traits, loaded };
  });
  return craftOf(described, language, READERS[language].loadOf).map((craft, at) => ({
    ...described[at].traits,
    craft,
    front_matter: false,
  }));
}

function describeChapter(
  paragraphs: string[],
  mentions: Mention[][],
  names: string[],
  recent: string[][],
  awaited: Set<string>,
  language: Language,
  evenLength?: number,
): { traits: ChapterTraits; loaded: Loaded } {
  const { measures, ...loaded } = measureAxes(paragraphs, mentions, language);
  const { length } = loaded;
  const features = {} as ContentFeatures;
  const keyParagraphs = {} as Record<Axis, number>;
  for (const axis of AXES) {
    if (axis === "continuity_risk") {
      features[axis] = continuityRisk(names, recent);
      keyParagraphs[axis] = strangestEntrance(mentions, names, recent);
    } else {
      const { sum, keyParagraph } = measures[TEXT_AXES.indexOf(axis)];
      features[axis] =
        evenLength && length > 0
          ? scaleAxis(axis, (sum * evenLength) / length, evenLength, language)
          : scaleAxis(axis, sum, length, language);
      keyParagraphs[axis] = keyParagraph;
    }
  }
  const traits = {
    length,
    scene_class: classifyScene(features),
    content_features: features,
    hook: findHook(
      paragraphs,
      mentions,
      names.filter((name) => awaited.has(name)),
      language,
    ),
    names,
    paragraph_count: paragraphs.length,
    key_paragraphs: keyParagraphs,
  };
  return { traits, loaded };
}

/** The people mentioned most. Of two with equal counts, the one who appears earlier comes first. */
function salientNames(mentions: Mention[][]): string[] {
  const counts = new Map<string, number>();
  for (const inParagraph of mentions) {
    for (const { person } of inParagraph) counts.set(person.name, (counts.get(person.name) ?? 0) + 1);
  }
  return [...counts]
    .sort((a, b) => b[1] - a[1])
    .slice(0, MAX_NAMES)
    .map(([name]) => name);
}

/** The paragraph, from 1, that first names whoever of `names` the reader has gone longest without. */
function strangestEntrance(mentions: Mention[][], names: string[], recent: string[][]): number {
  const risks = names.map((name) => continuityRisk([name], recent));
  const strangest = names[risks.indexOf(Math.max(...risks))];
  const index = mentions.findIndex((inParagraph) =>
    inParagraph.some(({ person }) => person.name === strangest),
  );
  return Math.max(index, 0) + 1;
}

export function classifyScene({ tension, dialogue }: ContentFeatures): SceneClass {
  if (tension >= CONFLICT_TENSION) return "conflict";
  return dialogue >= SOCIAL_DIALOGUE ? "social" : "quiet";
}
