import type { Population, Rule } from "../../../schemas/agent-protocol.ts";
import type { Language } from "../../../schemas/common.ts";
import type { ObservedEvent } from "../../../schemas/feedback.ts";
import { AXES, SceneClass } from "../../../schemas/novels.ts";
import { levelsOf } from "../../feedback/levels.ts";
import { dot, sumOf, tenThousandths } from "../../math/numbers.ts";
import { History } from "../../readers/history.ts";
import { Follower, type Predictor } from "../../readers/learned/predictor.ts";
import { evidenceIn } from "../evidence.ts";
import { Memory } from "../memory.ts";
import type { Text } from "./drafts.ts";

const MAX_RULES = 5;
/** Assumed: the utility that is lost with the whole of any one part of craft. */
const CRAFT_WEIGHT = 2;

/** `reward` is what the writer expects the reader to make of the draft. */
export type Rewarded = Text & { reward: number };

/** What an agent has learned of one reader, from observations alone. It holds no word of theirs. */
export class Knowledge {
  /** Of the story that is being written. */
  readonly events: ObservedEvent[] = [];
  readonly #memory: Memory;
  readonly #follower: Follower | undefined;

  constructor(
    readonly population: Population,
    predictor: Predictor | undefined,
    earlier: ObservedEvent[],
    language: Language = "en",
  ) {
    this.#memory = new Memory(population, true, true);
    this.#follower = predictor && new Follower(predictor, language);
    for (const event of earlier) this.#learn(event);
  }

  observe(event: ObservedEvent): void {
    this.events.push(event);
    this.#learn(event);
  }

  #learn(event: ObservedEvent): void {
    this.#memory.observe(evidenceIn(event, this.population));
    this.#follower?.observe(event);
  }

  /** The strongest, in the order of the axes. */
  rules(): Rule[] {
    const strength = ({ axis }: Rule): number =>
      Math.abs(sumOf(SceneClass.options, (scene) => this.#memory.weights(scene)[AXES.indexOf(axis)]));
    const all = this.#memory.rules();
    const strongest = all.toSorted((a, b) => strength(b) - strength(a)).slice(0, MAX_RULES);
    return all.filter((rule) => strongest.includes(rule));
  }

  /** The draft as the story's next chapter. */
  rewarded(draft: Text): Rewarded {
    const candidate = new History(this.events).candidateOf(draft.facts);
    const { scene_class, content_features } = candidate;
    const stars = this.#follower?.stars(candidate);
    const liking = stars
      ? dot(stars, this.population.rating_scores)
      : this.#memory.value(scene_class, levelsOf(content_features));
    // Neither predictor is told a text's craft, which the writer can measure as well as anyone.
    const reward = liking - CRAFT_WEIGHT * sumOf(Object.values(draft.facts.craft ?? {}), (part) => 1 - part);
    return { ...draft, facts: { ...draft.facts, content_features }, reward: tenThousandths(reward) };
  }

  embedding(): number[] {
    return this.#follower?.embedding().map(tenThousandths) ?? [];
  }
}
