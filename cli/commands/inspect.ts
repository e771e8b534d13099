import { filesAt } from "../../api/local-files.ts";
import { Failure, problemsOf } from "../../core/errors.ts";
import { type Inspection, inspectFiles, type NovelOutline } from "../../core/sources/ingest/inspection.ts";
import type { RatingPrior, TropePrior } from "../../schemas/priors.ts";
import { type SettingOptions, settingsOf } from "../file-settings.ts";
import { columns, type OutputOptions, printResult } from "../output.ts";

type Options = OutputOptions & SettingOptions & { kind: string };

/** Of novels and of tropes. --json has them all. */
const ROWS_SHOWN = 20;

export async function run(path: string, options: Options): Promise<void> {
  const settings = settingsOf(options);
  const files = await filesAt(path, options.kind, settings);
  const found = await inspectFiles(files).catch((error: unknown) => {
    throw new Failure(problemsOf(error, { file: path }));
  });
  if (found.records_kept > 0) return printResult(options, found, describe(found));
  throw new Failure("bad_input", "the file has no usable record", {
    file: path,
    details: found.quarantine_examples,
  });
}

function describe(found: Inspection): string[] {
  const { shape, syntax, delimiter, encoding, gzip } = found.layout;
  const written = [syntax, delimiter && `delimiter ${JSON.stringify(delimiter)}`, encoding, gzip && "gzip"];
  const sections = [
    columns([
      [
        "Shape",
        syntax === "text" && shape !== "text" ? shape : `${shape} (${written.filter(Boolean).join(", ")})`,
      ],
      [
        "Records",
        `${found.records_in} in, ${found.records_kept} kept, ${found.records_quarantined} quarantined`,
      ],
      ...found.notes.map((note) => ["Note", note]),
    ]),
    describeNovels(found.novels),
    ...found.rating_priors.map(describeRatings),
    describeTropes(found.trope_priors),
    table(
      ["Language", "Works", "Complete", "Mean words"],
      (found.length_priors ?? []).map((row) => [row.language, row.works, row.complete, row.mean_words ?? ""]),
    ),
    table(
      ["Site", "Books", "Chapters", "Comments by paragraph", "Writers of comments"],
      (found.comment_priors ?? []).map((row) => [
        row.site,
        row.books,
        row.chapters,
        row.paragraph_comments,
        row.written?.users ?? "",
      ]),
    ),
    describeQuarantine(found),
  ];
  return sections
    .filter((lines) => lines.length > 0)
    .flatMap((lines, i) => (i === 0 ? lines : ["", ...lines]));
}

function table(header: string[], rows: (string | number)[][], limit = ROWS_SHOWN): string[] {
  if (rows.length === 0) return [];
  const more = rows.length > limit ? [`and ${rows.length - limit} more, which --json shows`] : [];
  return [...columns([header, ...rows.slice(0, limit)]), ...more];
}

function describeNovels(novels: NovelOutline[]): string[] {
  const list = table(
    ["Language", "Chapters", "Complete", "Title"],
    novels.map(({ language, chapters, complete, title, author }) => [
      language,
      chapters.length,
      complete ? "yes" : "no",
      author ? `${title}, by ${author}` : title,
    ]),
  );
  if (novels.length !== 1) return list;
  const rows = novels[0].chapters.map(({ locator, length, paragraphs, title }, i) => [
    i + 1,
    locator,
    length,
    paragraphs,
    title,
  ]);
  return [
    ...list,
    "",
    ...table(["Chapter", "Starts at", "Length", "Paragraphs", "Heading"], rows, rows.length),
  ];
}

function describeRatings(prior: RatingPrior): string[] {
  const funnel = Object.entries(prior.shelf_funnel).map(([stage, count]) => `${count} ${stage}`);
  return columns([
    ["Set of ids", prior.id_set],
    ["Ratings", `${prior.ratings}, and ${prior.unrated} unrated; mean ${prior.mean ?? "none"}`],
    ["1 to 5 stars", prior.histogram.join(" / ")],
    ["Users", `${prior.users}; spread of bias ${prior.user_bias_sd ?? "none"}`],
    ["Books", `${prior.books}; spread of bias ${prior.book_bias_sd ?? "none"}`],
    ["Shelves", funnel.join(", ")],
    ["Reviews", prior.reviews],
    ...prior.review_aspects.map(({ aspect, mentions, rating_effect }) => [
      `  on ${aspect}`,
      `${mentions}; effect on the rating ${rating_effect ?? "none"}`,
    ]),
  ]);
}

function describeTropes(tropes: TropePrior[]): string[] {
  const rows = tropes
    .toSorted((a, b) => b.novel_count - a.novel_count)
    .map(({ kind, novel_count, mean_rating, name }) => [kind, novel_count, mean_rating ?? "", name]);
  return table(["Kind", "Novels", "Rating", "Trope"], rows);
}

function describeQuarantine({ quarantine_reasons, quarantine_examples }: Inspection): string[] {
  const rows = Object.entries(quarantine_reasons).map(([reason, count]) => [count, reason]);
  return [
    ...table(["Quarantined", "Reason"], rows, rows.length),
    ...quarantine_examples.map((example) => `  ${example}`),
  ];
}
