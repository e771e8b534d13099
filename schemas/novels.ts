import * as z from "zod";
import { Count, Language, Sha256, Share } from "./common.ts";

export const AXES = [
  "pacing_speed",
  "agency",
  "female_agency",
  "lore_density",
  "continuity_risk",
  "tension",
  "dialogue",
  "sentiment",
] as const;
export const Axis = z.enum(AXES);
export type Axis = z.infer<typeof Axis>;

/** An object with one value of `schema` for each feature axis. */
export function byAxis<T extends z.ZodType>(schema: T): z.ZodObject<Record<Axis, T>, z.core.$strict> {
  return z.strictObject(Object.fromEntries(AXES.map((axis) => [axis, schema])) as Record<Axis, T>);
}

export const ContentFeatures = byAxis(Share);
export type ContentFeatures = z.infer<typeof ContentFeatures>;

export const SceneClass = z.enum(["conflict", "social", "quiet"]);
export type SceneClass = z.infer<typeof SceneClass>;

export const Hook = z.strictObject({
  kind: z.enum(["none", "question", "danger", "revelation", "departure"]),
  strength: Share,
  thread: z
    .string()
    .describe(
      "The one of `names` whom the ending leaves the reader waiting for. If empty, they wait for the next chapter.",
    ),
});
export type Hook = z.infer<typeof Hook>;

export const Craft = z.strictObject({
  fluency: Share.describe("It is language."),
  variety: Share.describe("It repeats neither itself nor earlier chapters."),
  cohesion: Share.describe("Its paragraphs belong together."),
  follows: Share.describe("It goes on from the chapter before."),
});
export type Craft = z.infer<typeof Craft>;

/** The licence gate lets this much of a `derived` chapter's wording through, and no more. */
export const MAX_NAMES = 5;
export const MAX_NAME_LENGTH = 24;

/** What the text of one chapter shows. It holds no wording but `names`, so any licence may release it. */
export const ChapterTraits = z.strictObject({
  length: Count.describe("Words in English, characters in Chinese."),
  scene_class: SceneClass,
  content_features: ContentFeatures,
  hook: Hook,
  names: z.array(z.string().min(1).max(MAX_NAME_LENGTH)).max(MAX_NAMES).describe("Most salient first."),
  paragraph_count: z.int().positive(),
  key_paragraphs: byAxis(z.int().positive()).describe(
    "For each axis, the number (from 1) of the paragraph that shows it most.",
  ),
  craft: Craft.optional().describe(
    "How far it reads as a story, each from 0 to 1. From simulator version 3; without it, a chapter counts as sound.",
  ),
  front_matter: z
    .boolean()
    .optional()
    .describe("A preface, note or appendix, which no reader is given. From simulator version 3."),
});
export type ChapterTraits = z.infer<typeof ChapterTraits>;

export const NovelRow = z.strictObject({
  novel_id: z.string(),
  work_id: z.string().describe("Shared by novels with one title or text, which share a split."),
  title: z.string(),
  author: z.string(),
  language: Language,
  complete: z.boolean().describe("False for an excerpt."),
  chapter_count: z.int().positive(),
  has_text: z.boolean(),
  license_class: z.string(),
  source_ref: z.strictObject({
    source_id: z.string(),
    file: z.string(),
    sha256: Sha256,
    locator: z.string().describe("Where the novel lies in the raw file."),
  }),
});
export type NovelRow = z.infer<typeof NovelRow>;

/** A chapter without its wording: all that a reader or an agent is given. */
export const ChapterFacts = z.strictObject({
  chapter_id: z.string(),
  novel_id: z.string(),
  index: z.int().positive().describe("Position in the novel, from 1."),
  ...ChapterTraits.shape,
});
export type ChapterFacts = z.infer<typeof ChapterFacts>;

export const ChapterRow = z.strictObject({
  ...ChapterFacts.shape,
  title: z.string().describe("An empty string where text is withheld."),
  locator: z.string().describe("Where the chapter starts in the raw file."),
  paragraphs: z.array(z.strictObject({ id: z.string(), text: z.string() })),
});
export type ChapterRow = z.infer<typeof ChapterRow>;

/**
 * A novel that passed the licence gate. The novels and chapters tables are enough to rebuild one. Its `chapters` are
 * the story's, without front matter, so the first may have an index above 1: look one up with `chapterAt`.
 */
export type LibraryNovel = NovelRow & { chapters: ChapterFacts[] };

export function isStory({ front_matter }: Pick<ChapterTraits, "front_matter">): boolean {
  return !front_matter;
}

/** Front matter stands only before and after the story, so the story's indexes have no gaps. */
export function chapterAt(
  { chapters }: Pick<LibraryNovel, "chapters">,
  index: number,
): ChapterFacts | undefined {
  return chapters[index - chapters[0].index];
}

export function chapterId(novelId: string, index: number): string {
  return `${novelId}_ch${String(index).padStart(2, "0")}`;
}

/** Unique within a novel. Both numbers start at 1. */
export function paragraphId(chapter: number, paragraph: number): string {
  return `ch${String(chapter).padStart(2, "0")}_p${String(paragraph).padStart(3, "0")}`;
}

/** The wording of one chapter. */
export type ChapterText = { title: string; paragraphs: string[] };
