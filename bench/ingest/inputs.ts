// Seeded files in the shapes of the real sources. The same arguments always give the same bytes.
import { createWriteStream, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import { sha256 } from "../../core/digest.ts";
import { CORPUS } from "../features/corpus.ts";

/** UCSD's interactions: books, rows a user, the share unrated, and the histogram of the rest. */
const BOOKS = 2_360_650;
const ROWS_A_USER = 261;
const UNRATED = 0.54;
const HISTOGRAM = [2_050_529, 6_189_946, 23_307_457, 37_497_451, 35_506_166];
const RATED = HISTOGRAM.reduce((sum, count) => sum + count);

const BATCH_CHARACTERS = 1 << 20;

type Random = () => number;

/** xorshift32: uniform in [0, 1). */
export function seeded(seed: number): Random {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  return () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) / 0x1_0000_0000;
  };
}

function below(limit: number, random: Random): number {
  return Math.floor(limit * random());
}

function stars(random: Random): number {
  let rating = 0;
  for (let left = random() * RATED; left >= 0; rating++) left -= HISTOGRAM[rating];
  return rating;
}

/** Low numbers are the popular books. Twenty million rows rate about 1.6 million of them. */
function book(random: Random): number {
  const draw = random();
  const square = draw * draw;
  return Math.floor(BOOKS * square * square * square * square);
}

function* batched(pieces: Iterable<string>): Generator<string> {
  let batch = "";
  for (const piece of pieces) {
    batch += piece;
    if (batch.length < BATCH_CHARACTERS) continue;
    yield batch;
    batch = "";
  }
  yield batch;
}

/** UCSD's interactions CSV. Twenty million rows are about 360 MB; the real file has 228,648,342. */
export function writeInteractions(path: string, rows: number, seed = 1): Promise<void> {
  const random = seeded(seed);
  function* lines(): Generator<string> {
    yield "user_id,book_id,is_read,rating,is_reviewed\n";
    for (let row = 0, user = 0; row < rows; row++) {
      if (random() * ROWS_A_USER < 1) user++;
      const rating = random() < UNRATED ? 0 : stars(random);
      const read = rating > 0 || random() < 0.07;
      // Popular books are spread over the whole range of ids, which is the harder case for a cache.
      const id = (book(random) * 1_000_003) % BOOKS;
      yield `${user},${id},${Number(read)},${rating},${Number(rating > 0 && random() < 0.15)}\n`;
    }
  }
  return pipeline(batched(lines()), createWriteStream(path));
}

function corpusText(language: "en" | "zh", files = Number.POSITIVE_INFINITY): string {
  const folder = join(CORPUS, "novels", language);
  const names = readdirSync(folder).sort().slice(0, files);
  return names.map((name) => readFileSync(join(folder, name), "utf8")).join("\n");
}

const OPINIONS = [
  "The pacing was slow in the middle.",
  "I loved the characters.",
  "The world-building is wonderful.",
  "There is one big plot hole.",
];

/** UCSD's reviews as gzipped JSON lines, about 1 kB each before compression. The text is the corpus's, in ASCII. */
export function writeReviews(path: string, reviews: number, seed = 1): Promise<void> {
  const random = seeded(seed);
  const text = corpusText("en", 30)
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/[^!-~]+/g, " ");
  const date = (): string =>
    `Sun Jul ${10 + below(20, random)} 07:${10 + below(50, random)}:10 -0700 ${2008 + below(10, random)}`;
  function* lines(): Generator<string> {
    for (let review = 0, user = 0; review < reviews; review++) {
      if (random() < 1 / 34) user++;
      const start = below(text.length, random);
      const prose = text.slice(start, start + 20 + below(2800 * random(), random));
      const record = {
        user_id: sha256(`user ${user}`).slice(0, 32),
        book_id: String(1 + 15 * book(random)),
        review_id: sha256(`review ${review}`).slice(0, 32),
        rating: random() < 0.035 ? 0 : stars(random),
        review_text: [prose, ...OPINIONS.filter(() => random() < 0.15)].join(" \n "),
        date_added: date(),
        date_updated: date(),
        read_at: random() < 0.8 ? date() : "",
        started_at: random() < 0.5 ? date() : "",
        n_votes: below(3, random),
        n_comments: 0,
      };
      yield `${JSON.stringify(record)}\n`;
    }
  }
  return pipeline(batched(lines()), createGzip(), createWriteStream(path));
}

const CHAPTERS_A_NOVEL = 10;
const CHAPTER_CHARACTERS = 3000;

/** WebNovelBench's scored array, of at least `bytes` bytes. The text is the corpus's Chinese, a paragraph a line. */
export function writeWebNovels(path: string, bytes: number, seed = 1): Promise<void> {
  const random = seeded(seed);
  const sentences = corpusText("zh")
    .replace(/\s+/g, "")
    .split(/(?<=[。！？][」”]?)(?![」”])/);
  function chapter(number: number): string {
    let text = `第${number}章 样本\n\u3000\u3000`;
    for (let next = below(sentences.length, random); text.length < CHAPTER_CHARACTERS; next++) {
      text += sentences[next % sentences.length] + (random() < 0.35 ? "\n\u3000\u3000" : "");
    }
    return text;
  }
  function* pieces(): Generator<string> {
    for (let novel = 0, written = 0; novel === 0 || written < bytes; novel++) {
      const first = 1 + below(300, random);
      const record = JSON.stringify({
        novel: `《样本${novel}》`,
        "original score": Array.from({ length: 8 }, () => 1 + below(400, random) / 100),
        "normalized score": random(),
        percentile: 100 * random(),
        chapters: Array.from({ length: CHAPTERS_A_NOVEL }, (_, i) => chapter(first + i)),
        novel_info: [],
        request_id: `request-${novel}`,
      });
      written += Buffer.byteLength(record);
      yield `${novel === 0 ? "[" : ","}\n${record}`;
    }
    yield "\n]\n";
  }
  return pipeline(batched(pieces()), createWriteStream(path));
}

/** A NovelUpdates list in which each novel has `tags` of the `vocabulary`, all equally likely. */
export function writeNovelList(
  path: string,
  size: Record<"novels" | "tags" | "vocabulary", number>,
): Promise<void> {
  const random = seeded(1);
  function* lines(): Generator<string> {
    yield "id,name,genres,tags,rating\n";
    for (let novel = 0; novel < size.novels; novel++) {
      const tags = new Set<string>();
      while (tags.size < size.tags) tags.add(`'tag ${below(size.vocabulary, random)}'`);
      yield `${novel},Novel ${novel},['action'],"[${[...tags].join(", ")}]",${stars(random)}\n`;
    }
  }
  return pipeline(batched(lines()), createWriteStream(path));
}
