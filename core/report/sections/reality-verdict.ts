// How like people the simulated readers are. A measure that was fitted is no evidence, and is marked so.
import type { Comparison, LearnedOnPeople, Reality } from "../../../schemas/reality.ts";
import { count, counted, percent, withInterval } from "../numbers.ts";
import { type Finding, type Mark, markOf } from "../verdict.ts";

export function share(value: number | null): string {
  return value === null ? "n/a" : percent(value);
}

/** With fewer, intervals are so wide that they match whatever is true. Assumed. */
const LEAST_PEOPLE = 100;

/** They differ if the gap is wider than its own 95% interval, which is taken from their two as if they were independent. */
function matchOf(one: Comparison): Mark {
  const { based_on, people, simulated, people_interval, simulated_interval } = one;
  if (people === null || simulated === null || !people_interval || !simulated_interval) return "unsettled";
  const [a, b] = [people_interval, simulated_interval].map(([low, high]) => (high - low) / 2);
  if (Math.abs(people - simulated) > Math.sqrt(a * a + b * b)) return "fails";
  return (based_on ?? 0) < LEAST_PEOPLE ? "unsettled" : "holds";
}

function compared({ fitted }: Reality, one: Comparison, what: string, parameter?: string): Finding {
  if (one.people === null) return ["unsettled", `${what} Too few people rated enough novels to measure it.`];
  const isFitted = fitted.some(({ name }) => name === parameter);
  const mark = isFitted && matchOf(one) === "holds" ? "fitted" : matchOf(one);
  const before = isFitted
    ? ` It was fitted on other people, and was ${share(one.unfitted)} before that.`
    : "";
  const figures = `${share(one.simulated)} for simulated readers, and ${share(one.people)} for ${count(one.based_on ?? 0)} people`;
  return [mark, `${what} It is ${figures}.${before}`];
}

export function differenceFindings(reality: Reality): Finding[] {
  return [
    compared(
      reality,
      reality.agreement,
      "Do two readers put two novels in the same order as often as people do?",
    ),
    compared(
      reality,
      reality.variance.person,
      "Is as much of the variance due to how generously each reader rates?",
      "rating_bias_sd",
    ),
    compared(reality, reality.variance.book, "Is as much of the variance due to the book?"),
  ];
}

export function tasteFindings(reality: Reality): Finding[] {
  const { people_interval, people, shuffled, by_author } = reality.taste_gain;
  const strength = compared(
    reality,
    reality.taste_gain,
    "Does a taste for the text's features explain as much of their ratings?",
    "taste_weight",
  );
  if (people === null) return [strength];
  const [anyAuthor, otherAuthors] = [reality.taste_gain, by_author].map(({ people_interval, shuffled }) =>
    markOf({ interval: people_interval?.map((end) => end - Math.max(0, shuffled ?? 0)) ?? null }),
  );
  // A liking for an author would show in the first alone.
  const isAboveChance = anyAuthor === otherAuthors ? anyAuthor : "unsettled";
  const wording = `Do the features carry any of people's taste? They explain ${withInterval({ value: people, interval: people_interval }, share)} of what person and book leave unexplained, and ${share(shuffled)} when shuffled. With none of that author's books to learn from, it is ${withInterval({ value: by_author.people, interval: by_author.people_interval }, share)}.`;
  return [strength, [isAboveChance, wording]];
}

export function orderFinding({
  learners: { kendall_tau: value, kendall_tau_interval: interval },
}: Reality): Finding {
  const question = "Do ways of learning come in a like order on people and on simulated readers?";
  if (value === null) return ["unsettled", `${question} Too few people rated enough novels.`];
  return [
    markOf({ interval }),
    `${question} Kendall's τ is ${withInterval({ value, interval }, 2)}, where 1 is the same order and 0 is chance.`,
  ];
}

export function transferFinding({ gain_from_simulated: gain }: LearnedOnPeople): Finding {
  const helps = markOf(gain) === "holds";
  return [
    helps ? "holds" : "fails",
    `Does training on simulated readers first help a model to predict people? It lowers the model's error by ${withInterval(gain, 3)}. That error is the NLL: how surprised it is by a rating.`,
  ];
}

export function realityFindings(reality: Reality): Finding[] {
  const { learned_reader } = reality;
  return [
    ...differenceFindings(reality),
    ...tasteFindings(reality),
    orderFinding(reality),
    ...(learned_reader ? [transferFinding(learned_reader)] : []),
  ];
}

export function realitySentence(reality: Reality): string {
  const marks = realityFindings(reality).map(([mark]) => mark);
  const having = (wanted: Mark): number => marks.filter((mark) => mark === wanted).length;
  const scope = `${counted(reality.compared.ratings, "rating")} of ${counted(reality.matched_novels, "novel")}`;
  const lead =
    having("fails") > 0
      ? having("holds") > 0
        ? "are only partly like people"
        : "differ measurably from people"
      : having("holds") > 0
        ? "are like people as far as this can tell"
        : "could not be compared with people";
  return (
    `In how they rate whole novels, the simulated readers ${lead}. Of ${marks.length} tests on ${scope}: ${having("holds")} held, ` +
    `${having("fails")} failed, ${having("unsettled")} not settled, and ${having("fitted")} fitted to match, which is no evidence. ` +
    "Nothing that happens within a book has been compared."
  );
}
