// Passages that were written for one reader. Their text comes in that reader's own events, and so is erased with them.
// A row has a passage's features, and no table has its text.
import { writtenId } from "../../../schemas/human-rows.ts";
import { type PlacedEvent, WRITTEN_ENTITY } from "../../../schemas/personal.ts";
import { sha256 } from "../../digest.ts";
import { describeChapters } from "../../text/features/describe.ts";
import type { Entity, FindEntity } from "./entities.ts";

const NO_TEXT = "entity_id is a written passage, and no open event has its text";

type Story = { texts: Map<number, string>; entities?: Map<number, Entity> };

/** As `find`, but for one person's events, whose passages it knows too. */
export function withPassages(
  events: PlacedEvent[],
  find: FindEntity,
): (event: PlacedEvent) => Entity | string {
  const stories = new Map<string, Story>();
  const keyOf = ({ agent, details }: PlacedEvent, novel: string): string =>
    `${novel}\t${agent}\t${details?.reading}`;
  for (const event of events) {
    const text = event.type === "open" && event.details?.content;
    const [, novel, number] = (text && WRITTEN_ENTITY.exec(event.entity)) || [];
    if (!text || !novel) continue;
    const story = stories.get(keyOf(event, novel)) ?? { texts: new Map() };
    stories.set(keyOf(event, novel), story);
    story.texts.set(Number(number), text);
  }
  return (event) => {
    const [, novel, number] = (stories.size > 0 && WRITTEN_ENTITY.exec(event.entity)) || [];
    if (!novel) return find(event.entity);
    const [first, story] = [find(`${novel}#1`, true), stories.get(keyOf(event, novel))];
    if (typeof first === "string") return first;
    if (story) story.entities ??= describe(first, story);
    return story?.entities?.get(Number(number)) ?? NO_TEXT;
  };
}

function describe({ novel }: Entity, { texts }: Story): Map<number, Entity> {
  const passages = [...texts].sort(([a], [b]) => a - b);
  const chapters = passages.map(([, text]) => ({ title: "", paragraphs: text.trim().split(/\s*\n\s*/) }));
  const { novel_id, language } = novel;
  return new Map(
    describeChapters(chapters, language).map((traits, at) => {
      const [index, text] = passages[at];
      return [
        index,
        { novel, chapter: { chapter_id: writtenId(novel_id, sha256(text)), novel_id, index, ...traits } },
      ];
    }),
  );
}
