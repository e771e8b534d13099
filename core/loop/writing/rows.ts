import type { Split } from "../../../schemas/common.ts";
import type { PlanRow, WrittenChapter } from "../../../schemas/written-rows.ts";
import { splitFor } from "../../readers/rules/simulation.ts";
import { rowId } from "../../tables/row-id.ts";
import { choicesIn, ratersOf } from "./choices.ts";
import type { Story, Studio } from "./story.ts";

type Placed = { table: string; split: Split; row: object };

export function* rowsOf({ model, audience, perceiver }: Studio, stories: Story[]): Generator<Placed> {
  const panels = stories.some(({ condition }) => condition === "reranked") ? ratersOf(audience) : [];
  for (const story of stories) {
    const { seed, person, condition, chapters } = story;
    const split = splitFor(audience.world, seed.novel, () => person.id);
    const placed = (table: string, turn: number, columns: object): Placed => {
      const { story_id, novel } = seed;
      const row = {
        story_id,
        novel_id: novel.novel_id,
        user_id: person.id,
        turn,
        model: model.name,
        ...columns,
      };
      return { table, split, row: { row_id: rowId(row), ...row } };
    };
    for (const [at, { state, plan, drafts, kept, observed }] of chapters.entries()) {
      const { observed_feedback, content_features } = observed;
      yield placed("plans", at + 1, {
        condition,
        beats: plan.value,
        ...state,
        request_sha256: plan.request_sha256,
      } satisfies Partial<PlanRow>);
      yield placed("written_chapters", at + 1, {
        condition,
        text: kept.text,
        content_features,
        candidates: drafts.map(({ facts, utility, pays, ...draft }) => ({
          ...draft,
          hidden_utility: utility,
        })),
        observed_feedback,
        free_comment: perceiver?.said(kept.text, observed_feedback.explicit.comment) ?? null,
        request_sha256: kept.request_sha256,
      } satisfies Partial<WrittenChapter>);
    }
    for (const raters of condition === "reranked" ? panels : []) {
      const rater = raters[person.number % raters.length];
      for (const { table, turn, columns } of choicesIn(story, audience, rater))
        yield placed(table, turn, columns);
    }
  }
}
