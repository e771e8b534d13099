import { isPersonal, LOG_KIND } from "../../../schemas/personal.ts";
import type { SourceEntry, SourceFile } from "../../../schemas/release.ts";
import { keys } from "../../io/store/layout.ts";
import { feedsRelease } from "../../licensing/terms.ts";
import type { Contents } from "../contents.ts";
import { joined, noted, type Problem, prose, type Span } from "../model.ts";
import { count, counted, percent } from "../numbers.ts";
import type { Book } from "../samples/books.ts";
import { placeOf, titlesOf } from "./subject.ts";

/** One for each file that lost records, the worst first. */
export function quarantines({ manifest, booksOf }: Contents): Problem[] {
  const limit = manifest.parameters.max_quarantined;
  return manifest.sources
    .flatMap((source) => source.files.map((file) => ({ source, file })))
    .filter(({ file }) => file.records_quarantined)
    .sort((a, b) => shareOf(b.file) - shareOf(a.file))
    .map(({ source, file }) => {
      const { records_in = 0, records_quarantined = 0, quarantine_reasons = {} } = file;
      const books = booksOf(source, file);
      const reasons = Object.entries(quarantine_reasons).map(([reason, records]) => [
        ...noted(reason),
        ` (${count(records)})`,
      ]);
      return {
        title: books.length === 1 ? titlesOf(books) : file.name,
        facts: [
          ["File", placeOf(source, file)],
          [
            "Problem",
            [
              `${count(records_quarantined)} of ${counted(records_in, "record")} could not be used `,
              `(${share(shareOf(file))}, where the build allows ${share(limit)}): `,
              ...joined(reasons, "; "),
              ".",
            ],
          ],
          ["Consequence", consequenceOf(source, books)],
          [
            "Next step",
            prose(
              "Look up the lines in the quarantine. Correct the file or its settings, renew any `sha256` pin, and build again.",
            ),
          ],
          ["Quarantine", whereOf(source, file)],
        ],
      };
    });
}

function shareOf({ records_in = 1, records_quarantined = 0 }: SourceFile): number {
  return records_quarantined / records_in;
}

/** A few records of millions are not 0.0%. */
function share(value: number): string {
  return value < 0.001 ? "under 0.1%" : percent(value);
}

function consequenceOf(source: SourceEntry, books: Book[]): string {
  if (!feedsRelease(source)) return "None for this release, which holds nothing of this source.";
  if (source.kind === LOG_KIND) return "These events are missing from people's readings.";
  return books.length > 0
    ? `The chapters or novels in these records are missing. The rest gave ${titlesOf(books)}.`
    : "They count in none of this source's totals, nor in anything that is fitted to those.";
}

/** From the store's root, so that it is the same in every store. */
function whereOf(source: SourceEntry, { sha256 = "", stored_sha256 = sha256 }: SourceFile): Span[] {
  const personal = isPersonal(source) ? source.id : undefined;
  return [
    { code: keys.home(personal) + keys.quarantined(stored_sha256) },
    ` in the builder's store (on AWS, the ${personal ? "personal" : "work"} bucket). It is not released.`,
  ];
}
