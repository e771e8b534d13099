import { Aspect, type RatingPrior } from "../../../schemas/priors.ts";
import { tenThousandths, total } from "../../math/numbers.ts";
import type { IdTotals } from "./id-totals.ts";
import { emptyFunnel, type Funnel } from "./shelves.ts";
import { type Stars, Tally } from "./tally.ts";

export type SetPrior = Omit<RatingPrior, "source_id">;

/** The tallies of one set of ids, by the name of their shape. */
export type Tallies = Map<string, Tally>;

// Files of different shapes in one set describe the same ratings: a review's rating is among the interactions,
// and those are in the books' histograms. So each group of numbers comes from one shape, the first that has it.
const RATINGS_FROM = ["ratings", "library_export", "reviews", "spoiler_reviews", "book_histograms"];
const REVIEWS_FROM = ["reviews", "spoiler_reviews", "library_export", "ratings"];
const FUNNEL_FROM = ["ratings", "library_export", "reviews", "spoiler_reviews", "book_shelves"];

/** A bias is shrunk as if there were this many more ratings at the mean: Koren's values for the Netflix data. */
const USER_SHRINKAGE = 10;
const BOOK_SHRINKAGE = 25;

/** Biases are summed in whole units of this fraction of a star, so that the order of ids cannot matter. */
const UNITS_A_STAR = 1e7;

export function priorOfSet(idSet: string, tallies: Tallies): SetPrior {
  const first = (shapes: string[], counts: (tally: Tally) => number[]): [string, Tally] => {
    const shape =
      shapes.find((name) => tallies.has(name) && total(counts(tallies.get(name) as Tally)) > 0) ?? "";
    return [shape, tallies.get(shape) ?? new Tally()];
  };
  const [ratingsFrom, { sums, users, books }] = first(RATINGS_FROM, (tally) => tally.sums.stars);
  const [reviewsFrom, reviewed] = first(REVIEWS_FROM, (tally) => tally.sums.reviews);
  const [shelvesFrom, shelved] = first(FUNNEL_FROM, (tally) => Object.values(tally.sums.funnel));
  const [funnelFrom, funnel] = shelvesFrom ? [shelvesFrom, shelved.sums.funnel] : joinedFunnel(tallies);

  const [unrated, ...histogram] = sums.stars;
  const mean = meanOf(sums.stars);
  const [userBias, bookBias] = [biasOf(users, mean, USER_SHRINKAGE), biasOf(books, mean, BOOK_SHRINKAGE)];
  return {
    id_set: idSet,
    ratings: total(histogram),
    unrated,
    histogram,
    mean: mean === null ? null : tenThousandths(mean),
    users: userBias.ids,
    books: bookBias.ids,
    user_bias_sd: userBias.sd,
    book_bias_sd: bookBias.sd,
    reviews: total(reviewed.sums.reviews),
    review_aspects: aspectsOf(reviewed),
    shelf_funnel: funnel,
    catalog_histogram: (tallies.get("book_histograms") ?? new Tally()).sums.stars.slice(1),
    counted_from: { ratings: ratingsFrom, reviews: reviewsFrom, shelf_funnel: funnelFrom },
  };
}

function meanOf(stars: Stars): number | null {
  const rated = total(stars.slice(1));
  return rated === 0 ? null : total(stars.map((count, rating) => count * rating)) / rated;
}

/** The number of ids, and the standard deviation of their shrunk biases if there are two or more. */
function biasOf(
  totals: IdTotals,
  mean: number | null,
  shrinkage: number,
): { ids: number; sd: number | null } {
  let [ids, biases, squares] = [0, 0, 0];
  totals.forEach((count, sum) => {
    const bias = (sum - count * (mean ?? 0)) / (count + shrinkage);
    ids++;
    biases += Math.round(bias * UNITS_A_STAR);
    squares += Math.round(bias * bias * UNITS_A_STAR);
  });
  if (ids < 2) return { ids, sd: null };
  const meanBias = biases / UNITS_A_STAR / ids;
  return {
    ids,
    sd: tenThousandths(Math.sqrt(Math.max(0, squares / UNITS_A_STAR / ids - meanBias * meanBias))),
  };
}

function aspectsOf({ sums: { reviews, aspects } }: Tally): SetPrior["review_aspects"] {
  if (total(reviews) === 0) return [];
  return Aspect.options.map((aspect, i) => {
    const raised = meanOf(aspects[i]);
    const others = meanOf(reviews.map((count, rating) => count - aspects[i][rating]));
    return {
      aspect,
      mentions: total(aspects[i]),
      share: tenThousandths(total(aspects[i]) / total(reviews)),
      rating_effect: raised === null || others === null ? null : tenThousandths(raised - others),
    };
  });
}

/** goodbooks spreads its shelves over several files, and ratings stand for finished books. */
function joinedFunnel(tallies: Tallies): [from: string, funnel: Funnel] {
  const funnel = emptyFunnel();
  const [tagged, names, wished] = ["book_tags", "tag_names", "to_read"].map((shape) => tallies.get(shape));
  if (tagged && names) {
    const stages = new Map(names.sums.tagStages);
    for (const [tag, stage] of stages) funnel[stage] += tagged.tags.countOf(tag);
    let rated = 0;
    for (const book of tagged.books.ids()) rated += tallies.get("book_histograms")?.books.countOf(book) ?? 0;
    return ["book_tags", { ...funnel, finished: Math.max(rated, funnel.finished) }];
  }
  if (!wished) return ["", funnel];
  return [
    "to_read",
    { ...wished.sums.funnel, finished: total(tallies.get("ratings")?.sums.stars.slice(1) ?? []) },
  ];
}
