// Do readers differ as much? These go by the people who rated two novels or more.

import { ratioOf, type Statistic } from "../../math/bootstrap.ts";
import { dot, sumOf } from "../../math/numbers.ts";
import { type BookRating, type Panel, residualsOf } from "./panel.ts";

/** `rest` is all that lies between one person and one book: taste and noise. The other three add up to `whole`. */
export type Variance = { whole: number; person: number; book: number; rest: number };

/** By the method of moments: a person's or a book's share is the whole variance less the variance within it. */
export function varianceOf({ books, people }: Panel, weights: number[]): Variance {
  const all = new Spread();
  const byBook = books.map(() => new Spread());
  const withinPeople = { sum: 0, weight: 0 };
  for (const [person, rated] of people.entries()) {
    const weight = weights[person];
    if (weight === 0 || rated.length < 2) continue;
    const own = new Spread();
    for (const { book, value } of rated) {
      own.add(value, 1);
      all.add(value, weight);
      byBook[book].add(value, weight);
    }
    withinPeople.sum += weight * own.weight * own.variance;
    withinPeople.weight += weight * own.weight;
  }
  const shared = byBook.filter(({ count }) => count > 1);
  const withinBooks =
    sumOf(shared, ({ weight, variance }) => weight * variance) / sumOf(shared, ({ weight }) => weight);
  const whole = all.variance;
  const [person, book] = [whole - withinPeople.sum / withinPeople.weight, whole - withinBooks];
  return { whole, person, book, rest: whole - person - book };
}

/** Half the mean squared difference between two values, where a resampled person is never paired with themselves. */
class Spread {
  count = 0;
  weight = 0;
  #selves = 0;
  #sum = 0;
  #squares = 0;

  add(value: number, weight: number): void {
    this.count++;
    this.weight += weight;
    this.#selves += weight * weight;
    this.#sum += weight * value;
    this.#squares += weight * value * value;
  }

  get variance(): number {
    return (this.weight * this.#squares - this.#sum * this.#sum) / (this.weight * this.weight - this.#selves);
  }
}

export function varianceShare(panel: Panel, part: keyof Variance): Statistic {
  return {
    basedOn: panel.people.filter(({ length }) => length > 1).length,
    at(weights) {
      const variance = varianceOf(panel, weights);
      return variance[part] / variance.whole;
    },
  };
}

/** Of two people who each gave two novels different stars, the chance that they prefer the same one. */
export function agreementOf({ books, people }: Panel): Statistic {
  const contests = new Map<number, [number[], number[]]>();
  for (const [person, rated] of people.entries()) {
    for (const [a, b] of pairsOf(rated.toSorted((a, b) => a.book - b.book))) {
      if (a.value === b.value) continue;
      const sides = contests.get(a.book * books.length + b.book) ?? [[], []];
      contests.set(a.book * books.length + b.book, sides);
      sides[a.value > b.value ? 0 : 1].push(person);
    }
  }
  const shared = [...contests.values()].filter(([one, other]) => one.length + other.length > 1);
  return {
    basedOn: new Set(shared.flat(2)).size,
    at(weights) {
      let [agreeing, differing] = [0, 0];
      for (const sides of shared) {
        let across = 2;
        for (const side of sides) {
          let sum = 0;
          for (const person of side) {
            agreeing += 2 * sum * weights[person];
            sum += weights[person];
          }
          across *= sum;
        }
        differing += across;
      }
      return agreeing / (agreeing + differing);
    },
  };
}

/**
 * The variance, between people, of the weight that they give one deviation of a feature. If there is any, a person's
 * ratings on two novels go together the more, the more alike the novels are. Pairs by one author are left out, since
 * liking an author is not a taste for features.
 */
export function tasteVarianceOf(panel: Panel): Statistic {
  const { books } = panel;
  const parts = residualsOf(panel).people.map((rated): [number, number] => {
    const pairs = pairsOf(rated).filter(([a, b]) => books[a.book].author !== books[b.book].author);
    const likeness = pairs.map(([a, b]) => dot(books[a.book].levels, books[b.book].levels));
    const usual = sumOf(likeness, (value) => value) / pairs.length;
    const departures = likeness.map((value) => value - usual);
    const products = pairs.map(([a, b]) => a.value * b.value);
    return [dot(departures, products), dot(departures, departures)];
  });
  return ratioOf(parts);
}

export function pairsOf<T = BookRating>(items: T[]): [T, T][] {
  return items.flatMap((a, at) => items.slice(at + 1).map((b): [T, T] => [a, b]));
}
