// A level against its control. Only this sees the readers' minds and the judge's answers; no agent does.

import type { Rule } from "../../../schemas/agent-protocol.ts";
import type { LanguageModel } from "../../../schemas/answers.ts";
import { AXES } from "../../../schemas/novels.ts";
import { type Contrast, Measure } from "../../../schemas/writing.ts";
import { together } from "../../agents/writing/together.ts";
import { levelsOf } from "../../feedback/levels.ts";
import { argMax, dot } from "../../math/numbers.ts";
import { type Traits, tasteOf } from "../../readers/rules/traits.ts";
import { isAntiProbe } from "../referee.ts";
import { compare, meanOver } from "./figures.ts";
import { coherenceOf, directionOf } from "./judge.ts";
import type { Draft, Story, Written } from "./story.ts";

/** For each reader, their stories. `pick` takes the draft of a chapter that is measured. */
export type Side = { stories: Story[][]; pick?(chapter: Written): Draft };

type Measured = Record<Measure, number | null>;

export async function contrastOf(
  names: Pick<Contrast, "level" | "treatment" | "control">,
  sides: [treated: Side, control: Side],
  judge: LanguageModel | undefined,
): Promise<Contrast> {
  const draftAt = ({ stories, pick }: Side, reader: number, seed: number, turn: number): Draft => {
    const chapter = stories[reader][seed].chapters[turn];
    return pick?.(chapter) ?? chapter.kept;
  };
  const [treated, control] = await together(sides, (side, at) =>
    together(side.stories, async (own, reader) => {
      const measured: Measured[] = [];
      // In turn, so that a server still holds a passage when its second question comes.
      for (const [seed, { session, chapters }] of own.entries()) {
        for (const [turn, { before }] of chapters.entries()) {
          const [draft, rival] = [side, sides[1 - at]].map((one) => draftAt(one, reader, seed, turn));
          measured.push(await measure(session.traits, before, draft, rival, judge));
        }
      }
      return measured;
    }),
  );
  const entries = Measure.options.map((name) => {
    const [a, b] = [treated, control].map((side) => meanOver(side.map((own) => own.map((one) => one[name]))));
    return [name, compare(treated.length, a, b)];
  });
  const measures: Contrast["measures"] = Object.fromEntries(entries);
  const rises = (name: Measure): boolean => (measures[name].difference.interval?.[0] ?? 0) > 0;
  return {
    ...names,
    measures,
    gain: !rises("utility") ? "none" : rises("direction") ? "confirmed" : "unconfirmed",
  };
}

async function measure(
  traits: Traits,
  before: string,
  { text, facts, utility, pays }: Draft,
  rival: Draft,
  judge: LanguageModel | undefined,
): Promise<Measured> {
  const tastes = AXES.map((_, axis) => tasteOf(traits, axis, facts.index, facts.scene_class));
  const levels = levelsOf(facts.content_features);
  const lengths = Math.sqrt(dot(tastes, tastes) * dot(levels, levels));
  return {
    utility,
    taste_alignment: lengths > 0 ? dot(tastes, levels) / lengths : 0,
    expectation_alignment: pays === null ? null : Number(pays),
    anti_probe_harm: isAntiProbe(traits, facts.scene_class) ? Number(utility < rival.utility) : null,
    craft: facts.craft ? Object.values(facts.craft).reduce((a, b) => a * b) : null,
    coherence: judge ? await coherenceOf(judge, { before, text }) : null,
    direction: judge ? await directionOf(judge, { before, text }, strongestTaste(traits)) : null,
  };
}

function strongestTaste({ taste }: Traits): Rule {
  const axis = argMax(taste.map(Math.abs));
  return { axis: AXES[axis], direction: taste[axis] > 0 ? "more" : "less" };
}
