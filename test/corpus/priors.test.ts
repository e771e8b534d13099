import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { DuckDBInstance } from "@duckdb/node-api";
import { expect, test } from "vitest";
import { mergedSource, priorsOf } from "../sources/support.ts";
import { CORPUS } from "../support/corpus.ts";
import { tempStore } from "../support/temp.ts";

const connection = await (await DuckDBInstance.create(":memory:")).connect();
const query = async (sql) => (await connection.runAndReadAll(sql)).getRowObjectsJS();
const csv = (file) => `read_csv('${join(CORPUS, file)}', quote = '"', escape = '"')`;

/** Ours are rounded to four decimals. */
const near = (value) =>
  value === null ? null : expect.toSatisfy((ours) => Math.abs(ours - value) < 0.0000501);

async function priors(kind, names = readdirSync(join(CORPUS, kind))) {
  const store = tempStore();
  const files = names.map((name) => readFileSync(join(CORPUS, kind, name)));
  return priorsOf(store, [await mergedSource(store, kind, kind, files, { partBytes: 300_000 })]);
}

const starsOfBooks = [1, 2, 3, 4, 5].map((stars) => `sum(ratings_${stars})::INT`).join(", ");

test("goodbooks' priors equal DuckDB's", async () => {
  const bias = (id, shrinkage) =>
    `(SELECT stddev_pop(b) FROM (SELECT sum(rating - (SELECT avg(rating) FROM r)) / (count(*) + ${shrinkage}) b FROM r GROUP BY ${id}))`;
  const [row] = await query(`
    WITH r AS (FROM ${csv("goodreads/ratings.csv")} WHERE rating > 0)
    SELECT count(*)::INT ratings, avg(rating) mean, count(DISTINCT user_id)::INT users, count(DISTINCT book_id)::INT books,
      (SELECT list(n ORDER BY rating) FROM (SELECT rating, count(*)::INT n FROM r GROUP BY rating)) histogram,
      ${bias("user_id", 10)} user_sd, ${bias("book_id", 25)} book_sd,
      (SELECT [${starsOfBooks}] FROM ${csv("goodreads/books.csv")}) catalog_histogram
    FROM r`);
  const [funnel] = await query(`
    WITH t AS (FROM ${csv("goodreads/book_tags.csv")} a JOIN ${csv("goodreads/tags.csv")} b USING (tag_id))
    SELECT sum(count) FILTER (tag_name = 'to-read')::INT to_read,
      sum(count) FILTER (tag_name = 'currently-reading')::INT reading,
      (SELECT sum(work_ratings_count)::INT FROM ${csv("goodreads/books.csv")}
       WHERE goodreads_book_id IN (SELECT goodreads_book_id FROM t)) finished
    FROM t`);
  const { mean, user_sd, book_sd, ...counts } = row;
  expect((await priors("goodreads")).ratingPriors).toMatchObject([
    {
      ...counts,
      mean: near(mean),
      user_bias_sd: near(user_sd),
      book_bias_sd: near(book_sd),
      shelf_funnel: funnel,
    },
  ]);
});

test("priors from the books' histograms alone equal DuckDB's", async () => {
  const [{ histogram, books, sd }] = await query(`
    WITH b AS (SELECT *, work_ratings_count n, ratings_1 + 2 * ratings_2 + 3 * ratings_3 + 4 * ratings_4 + 5 * ratings_5 s
               FROM ${csv("goodreads/books.csv")})
    SELECT [${starsOfBooks}] histogram, count(*)::INT books,
      stddev_pop((s - n * (SELECT sum(s) / sum(n) FROM b)) / (n + 25)) sd
    FROM b`);
  expect((await priors("goodreads", ["books.csv"])).ratingPriors).toMatchObject([
    { histogram, books, book_bias_sd: near(sd) },
  ]);
});

test("NovelUpdates' priors equal DuckDB's", async () => {
  const items = (column) =>
    `unnest(list_distinct(regexp_extract_all(${column}, '''[^'']*''|"[^"]*"')))[2:-2]`;
  const vocabulary = (name) => `read_json('${join(CORPUS, "novelupdates", `novelupdates_${name}.jsonl`)}')`;
  await connection.run(`
    CREATE TABLE novels AS FROM ${csv("novelupdates/novels_0.1.1.csv")};
    CREATE TABLE uses AS SELECT id, rating, 'tag ' || ${items("tags")} trope FROM novels
      UNION ALL SELECT id, rating, 'genre ' || ${items("genres")} FROM novels;
    CREATE TABLE counts AS SELECT trope, count(*)::INT n, avg(rating) FILTER (rating > 0) mean FROM uses GROUP BY trope;
    CREATE TABLE terms AS SELECT 'tag ' || lower(name) trope, title definition FROM ${vocabulary("tags")}
      UNION ALL SELECT 'genre ' || lower(name), description FROM ${vocabulary("genre")}`);
  const rows = await query(
    "SELECT trope, coalesce(n, 0) n, mean, coalesce(definition, '') definition FROM counts FULL JOIN terms USING (trope)",
  );
  const pairs = await query(`
    WITH p AS (SELECT a.trope one, b.trope other, count(*)::INT shared FROM uses a JOIN uses b USING (id)
               WHERE a.trope <> b.trope GROUP BY ALL HAVING shared >= 2)
    SELECT one, other, shared, shared * (SELECT count(*) FROM novels) / (x.n * y.n) lift, shared / (x.n + y.n - shared) overlap
    FROM p JOIN counts x ON x.trope = one JOIN counts y ON y.trope = other
    QUALIFY rank() OVER (PARTITION BY one ORDER BY overlap DESC) <= 8`);

  const keyOf = ({ kind, name }) => `${kind} ${name.toLowerCase()}`;
  const ours = new Map((await priors("novelupdates")).tropePriors.map((row) => [keyOf(row), row]));
  expect(ours.size).toBe(rows.length);
  for (const { trope, n, mean, definition } of rows) {
    expect(ours.get(trope), trope).toMatchObject({
      novel_count: n,
      mean_rating: near(mean),
      definition: definition.trim(),
    });
    // DuckDB's list is longer where several tie for the last place.
    const nearest = new Map(pairs.filter(({ one }) => one === trope).map((pair) => [pair.other, pair]));
    expect(ours.get(trope).related).toHaveLength(Math.min(8, nearest.size));
    for (const related of ours.get(trope).related) {
      const { shared, lift } = nearest.get(keyOf(related));
      expect(related).toMatchObject({ novel_count: shared, lift: near(lift) });
    }
  }
});
