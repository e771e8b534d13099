import fc from "fast-check";
import { expect, test } from "vitest";
import { collect } from "../../core/io/store/objects.ts";
import { aspectsOf, CUES } from "../../core/sources/goodreads/aspects.ts";
import { KeyIndex } from "../../core/sources/goodreads/key-index.ts";
import { RatingPrior } from "../../schemas/priors.ts";
import { tempStore } from "../support/temp.ts";
import { inspect, jsonLines, mergedSource, priorsOf, problemOf, sample } from "./support.ts";

const [ANN, BOB] = ["a", "b"].map((digit) => digit.repeat(32));
const RATINGS = "user_id,book_id,rating\n1,10,5\n1,11,5\n2,10,2\n3,12,0\n";
const BOOKS =
  "book_id,goodreads_book_id,ratings_1,ratings_2,ratings_3,ratings_4,ratings_5\n10,900,1,2,3,4,5\n11,901,0,0,0,0,7\n";
const INTERACTIONS = jsonLines([
  { user_id: ANN, book_id: "1", is_read: true, rating: 2, started_at: "" },
  { user_id: ANN, book_id: "2", is_read: true, rating: 5, started_at: "" },
  { user_id: BOB, book_id: "1", is_read: true, rating: 4, started_at: "" },
  { user_id: BOB, book_id: "2", is_read: false, rating: 0, started_at: "Sun Jul 30 07:44:10 -0700 2017" },
  { user_id: BOB, book_id: "3", is_read: false, rating: 0, started_at: "" },
]);
const REVIEWS = jsonLines([
  { user_id: ANN, book_id: "1", rating: 2, review_text: "SLOW, and a plot hole." },
  { user_id: ANN, book_id: "2", rating: 5, review_text: "A spaceship!" },
  { user_id: BOB, book_id: "1", rating: 4, review_text: " " },
]);

async function priors(files, options) {
  const store = tempStore();
  const source = await mergedSource(store, "goodreads", "goodreads", files, options);
  return (await priorsOf(store, [source])).ratingPriors.map((row) => RatingPrior.parse(row));
}

test("ratings give a histogram and shrunk biases", async () => {
  const [prior] = await priors([RATINGS]);
  expect(prior).toMatchObject({
    ratings: 3,
    unrated: 1,
    histogram: [0, 1, 0, 0, 2],
    mean: 4,
    users: 2,
    books: 2,
  });
  // The deviation of two values is half the distance between them.
  expect(prior.user_bias_sd).toBeCloseTo((2 / 12 + 2 / 11) / 2, 4);
  expect(prior.book_bias_sd).toBeCloseTo((1 / 26 + 1 / 27) / 2, 4);
});

test.each([
  ["a mark and CRLF", `\ufeff${RATINGS.replaceAll("\n", "\r\n")}`],
  ["CR alone", RATINGS.replaceAll("\n", "\r")],
  ["tabs and no last line end", RATINGS.replaceAll(",", "\t").trim()],
  ["semicolons and decimal commas", `sep=;\n${RATINGS.replaceAll(",", ";").replace(/(\d)\n/g, "$1,0\n")}`],
  ["a title and empty rows", `My ratings, 2017\n,,\n${RATINGS.replaceAll("\n", "\n,,\n\n")}`],
  [
    "other headers, order and columns",
    ",Rating , Book ID,userId,x\n0,5.0,10,1,a\n1,5,11.0,1,\n2, 2,10,2,\n3,,12,3,\n",
  ],
  [
    "JSON",
    JSON.stringify(
      [
        [1, 10, 5],
        [1, 11, "5"],
        [2, 10, 2],
        [3, 12, null],
      ].map(([a, b, c]) => ({ User_ID: a, book_id: b, rating: c })),
    ),
  ],
])("ratings saved with %s give the clean file's row", async (_, content) => {
  expect(await priors([content])).toEqual(await priors([RATINGS]));
});

test("a rare delimiter and an unclear shape are refused with the setting that settles them", async () => {
  const tildes = RATINGS.replaceAll(",", "~");
  expect((await problemOf("goodreads", tildes)).hint).toContain("`delimiter`");
  expect(await priors([[tildes, { delimiter: "~" }]])).toEqual(await priors([RATINGS]));
  const wishes = "user_id,book_id,when\n1,2,x\n";
  expect((await problemOf("goodreads", wishes)).details[0]).toBe("found: user_id, book_id, when");
  expect((await priors([[wishes, { shape: "to_read" }]]))[0].shelf_funnel.to_read).toBe(1);
  expect((await problemOf("goodreads", "user_id,book_id,rating,Rating\n1,2,3,4\n")).message).toContain(
    "two columns",
  );
});

test("ids above 2^53 stay apart, even as JSON numbers", async () => {
  const lines = ["9007199254740992", "9007199254740993", '"9007199254740993"'].map(
    (id) => `{"user_id": ${id}, "book_id": 1, "rating": 3}\n`,
  );
  expect((await priors([lines.join("")]))[0]).toMatchObject({ ratings: 3, users: 2 });
});

test("ids on both sides of the dense table's end merge across parts and syntaxes", async () => {
  const books = [0, 20_000, 4_194_303, 4_194_304];
  const csv = `user_id,book_id,rating\n${books.map((book, i) => `1,${book},${i + 1}\n`).join("")}`;
  const lines = jsonLines(books.map((book, i) => ({ user_id: "1", book_id: book, rating: i + 1 })));
  const [prior] = await priors([csv, lines], { partBytes: 12 });
  expect(prior).toMatchObject({ ratings: 8, users: 1, books: 4 });
  expect(prior.book_bias_sd).toBeCloseTo((2 * Math.sqrt(1.25)) / 27, 4);
});

test("ratings and the books' histograms are one row, and are not added", async () => {
  expect(await priors([BOOKS, RATINGS, RATINGS])).toMatchObject([
    { ratings: 3, books: 2, catalog_histogram: [1, 2, 3, 4, 12], counted_from: { ratings: "ratings" } },
  ]);
  expect(await priors([BOOKS])).toMatchObject([{ ratings: 22, users: 0, books: 2, user_bias_sd: null }]);
});

test("interactions give the ratings and the funnel, and the same users' reviews only the aspects", async () => {
  const rows = await priors([REVIEWS, INTERACTIONS]);
  expect(rows).toMatchObject([
    { ratings: 3, reviews: 2, shelf_funnel: { to_read: 1, reading: 1, finished: 3 } },
  ]);
  expect(rows[0].review_aspects).toEqual([
    { aspect: "pacing", mentions: 1, share: 0.5, rating_effect: -3 },
    { aspect: "characters", mentions: 0, share: 0, rating_effect: null },
    { aspect: "world", mentions: 0, share: 0, rating_effect: null },
    { aspect: "consistency", mentions: 1, share: 0.5, rating_effect: -3 },
  ]);
});

test("ids of different data sets do not join, and `id_set` says which do", async () => {
  const dense = "user_id,book_id,is_read,rating,is_reviewed\n1,10,1,4,0\n";
  const sets = async (files) =>
    (await priors(files)).map(({ id_set, ratings, users }) => [id_set, ratings, users]);
  expect(await sets([dense, INTERACTIONS, RATINGS])).toEqual([
    ["goodbooks", 3, 2],
    ["ucsd", 3, 2],
    ["ucsd-csv", 1, 1],
  ]);
  expect(await sets([[dense, { id_set: "goodbooks" }], RATINGS])).toEqual([["goodbooks", 4, 2]]);
});

test("the spoiler file's sentences are reviews", async () => {
  const record = {
    user_id: ANN,
    book_id: "1",
    rating: 3,
    review_sentences: [
      [0, "Fine."],
      [1, "The villain wins."],
    ],
  };
  const [{ review_aspects }] = await priors([jsonLines([record])]);
  expect(review_aspects.map(({ mentions }) => mentions)).toEqual([0, 1, 0, 0]);
});

test("a catalogue's shelves give the funnel", async () => {
  const funnel = async (files) => Object.values((await priors(files))[0].shelf_funnel);
  const shelves = Object.entries({
    "to-read": "9",
    "currently-reading": "3",
    dnf: "2",
    abandoned: "1",
    fantasy: "50",
  });
  const book = {
    book_id: "1",
    ratings_count: "6",
    popular_shelves: shelves.map(([name, count]) => ({ count, name })),
  };
  expect(await funnel([jsonLines([book])])).toEqual([9, 3, 6, 3]);

  const tags = "tag_id,tag_name\n1,to-read\n2,did-not-finish\n3,fantasy\n";
  const bookTags = "goodreads_book_id,tag_id,count\n900,1,40\n900,2,4\n900,3,99\n";
  expect(await funnel([tags, bookTags, BOOKS])).toEqual([40, 0, 15, 4]);
  expect(await funnel([RATINGS, "user_id,book_id\n1,12\n"])).toEqual([1, 0, 3, 0]);
});

test("a library export is one user, and its private notes are kept nowhere", async () => {
  const content = `Book Id,Title,ISBN,My Rating,Date Read,Bookshelves,Exclusive Shelf,My Review,Private Notes
1,"A, B",="0141026162",4,2019/03/07,,read,"Good<br/>pacing
all through",SECRET
2,C,"=""""",0,,"fantasy, dnf",read,,
3,D,,0,,to-read,to-read,,
4,E,,nine,,,read,,SECRET
`;
  const store = tempStore();
  await mergedSource(store, "mine", "goodreads", [content]);
  const kept = [];
  for await (const { key } of store.list(""))
    if (!key.startsWith("raw/")) kept.push(await collect(store.read(key)));
  expect(kept.join()).toContain("My Rating is not a whole number");
  const found = await inspect("goodreads", content);
  expect(kept.join() + JSON.stringify(found)).not.toContain("SECRET");
  expect(found.rating_priors).toMatchObject([
    { users: 1, ratings: 1, unrated: 2, reviews: 1, shelf_funnel: { to_read: 1, finished: 1, abandoned: 1 } },
  ]);
});

test("a merged result has no user id or review text, and is the same for any order of files and size of parts", async () => {
  const files = [
    sample("goodreads_ratings.csv"),
    RATINGS,
    sample("goodreads_books.csv"),
    REVIEWS,
    INTERACTIONS,
  ];
  const [one, other] = [tempStore(), tempStore()];
  const source = await mergedSource(one, "s", "goodreads", files);
  expect(await mergedSource(other, "s", "goodreads", files.toReversed(), { partBytes: 700 })).toEqual(source);
  expect(String(await collect(one.read(source.merged.key)))).not.toMatch(/aaaa|bbbb|spaceship/);
});

test("the sieve finds the cues that a plain search does", () => {
  const lists = Object.values(CUES).map((cues) => cues.split(" ").map((cue) => cue.replace("_", " ")));
  const cue = fc.mixedCase(fc.constantFrom(...lists.flat()));
  const text = fc
    .array(fc.oneof(cue, fc.constantFrom(" ", " ", ".", "s", "é", "灯", "\u0173")))
    .map((all) => all.join(""));
  fc.assert(
    fc.property(text, (review) => {
      const raised = lists.map((cues) => new RegExp(`\\b(${cues.join("|")})\\b`, "i").test(review));
      expect(raised.map((_, i) => Boolean(aspectsOf(review) & (1 << i)))).toEqual(raised);
    }),
    { seed: 7, numRuns: 2000 },
  );
});

test("a key index keeps apart keys with one hash, as it grows", () => {
  // "costarring" and "liquid" collide under FNV-1a.
  const keys = ["costarring", "liquid", "灯", ...Array.from({ length: 5000 }, (_, i) => `user ${i}`)];
  const index = new KeyIndex();
  expect([...keys, ...keys].map((key) => index.numberOf(key))).toEqual([...keys.keys(), ...keys.keys()]);
  expect(index.keys()).toEqual(keys);
  expect(index.find("absent")).toBe(-1);
});

test("a bad row after blocks of plain numbers is placed on its line", async () => {
  const before = `user_id,book_id,rating\n${"1,10,5\r\n".repeat(100)}\n${"2,10,4\n".repeat(100)}`;
  const { quarantine_examples } = await inspect("goodreads", `${before}3,10,9\n`, { chunkBytes: 64 });
  expect(quarantine_examples[0]).toContain(`line 203, byte ${before.length}:`);
});

test("a library export whose rows a spreadsheet wrapped in quotes gives the same priors", async () => {
  const header = "Book Id,Title,ISBN,My Rating,Exclusive Shelf,My Review";
  const rows = ['1,"A, B","=""0141026162""",4,read,"Slow, but ""good"""', "2,C,,2,read,"];
  const wrapped = rows.map((row, i) => `"${row.replaceAll('"', '""')}"${",".repeat(5 * i)}`);
  const { rating_priors } = await inspect("goodreads", [header, ...wrapped].join("\r\n"));
  expect(rating_priors).toMatchObject([{ histogram: [0, 1, 0, 1, 0], reviews: 1 }]);
  expect(rating_priors).toEqual((await inspect("goodreads", [header, ...rows].join("\n"))).rating_priors);
});
