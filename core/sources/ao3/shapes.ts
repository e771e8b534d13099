import { BadRecord } from "../../io/formats/faults.ts";
import { countOf, flagOf, idOf, isMissing, textOf } from "../../io/formats/values.ts";
import { inBatches } from "../batches.ts";
import type { Shape } from "../kind.ts";
import { tidyName } from "../novelupdates/entries.ts";

/** Old works have more than the 75 that the site now allows, but pairs are counted, so there must be a bound. */
const MAX_TAGS = 10_000;
const MAX_NAME_LENGTH = 200;

export type WorkLine = [language: string, complete: boolean, words: number | null, tags: number[]];

/** A trope with its name, or another word for one with the id of the tag that it was merged into. */
export type TagLine = [id: number, nameOrMerger: string | number];

export const works: Shape = {
  name: "works",
  needs: ["complete", "word_count", "tags"],
  open: inBatches((fields, { file }): WorkLine => {
    const complete = flagOf(fields.complete, "complete");
    if (complete === undefined) throw new BadRecord("complete is missing");
    const language = isMissing(fields.language)
      ? ""
      : textOf(fields.language, "language").trim().toLowerCase();
    if (!/^[\w-]{0,16}$/.test(language)) throw new BadRecord("language is not a code");
    const words = isMissing(fields.word_count)
      ? null
      : countOf(fields.word_count, "word_count", file.settings.decimal);
    const listed = Array.isArray(fields.tags)
      ? fields.tags
      : isMissing(fields.tags)
        ? []
        : String(fields.tags).split("+");
    if (listed.length > MAX_TAGS) throw new BadRecord(`tags has over ${MAX_TAGS} items`);
    return [language, complete, words, listed.map((id) => tagId(id, "an item of tags"))];
  }),
};

export const tags: Shape = {
  name: "tags",
  needs: ["id", "type", "name", "canonical"],
  open: inBatches((fields): TagLine | undefined => {
    const id = tagId(fields.id, "id");
    const canonical = flagOf(fields.canonical, "canonical");
    if (textOf(fields.type, "type").trim().toLowerCase() !== "freeform") return;
    if (!isMissing(fields.merger_id)) return [id, tagId(fields.merger_id, "merger_id")];
    const name = tidyName(textOf(fields.name, "name")).normalize();
    if (name.length > MAX_NAME_LENGTH) throw new BadRecord(`name has over ${MAX_NAME_LENGTH} characters`);
    // The dump hides the names of rare tags.
    return canonical && name !== "" && name.toLowerCase() !== "redacted" ? [id, name] : undefined;
  }),
};

function tagId(value: unknown, column: string): number {
  const id = idOf(value, column);
  if (/^\d{1,15}$/.test(id)) return Number(id);
  throw new BadRecord(`${column} is not a tag's number`);
}
