import { drawnOn, inheritedTerms } from "../../licensing/terms.ts";
import { hasUnknownTerms } from "../concerns.ts";
import type { Contents } from "../contents.ts";
import { type Problem, prose } from "../model.ts";
import { conflictSentence } from "../sections/licenses.ts";
import { titlesOf } from "./subject.ts";

export function unknownLicences({ manifest, booksOf }: Contents): Problem[] {
  return drawnOn(manifest)
    .filter(hasUnknownTerms)
    .map(({ id, license: { spdx } }) => {
      // A language model is not among the sources.
      const source = manifest.sources.find((source) => source.id === id);
      const books = source?.files.flatMap((file) => booksOf(source, file)) ?? [];
      const orWithhold = source ? ", or set `publish: none`" : "";
      return {
        title: books.length > 0 ? titlesOf(books) : id,
        facts: [
          ["Problem", ["The terms of ", { code: id }, " are unknown: its licence is ", { code: spdx }, "."]],
          [
            "Consequence",
            "The release draws on it, so nobody may assume a right to share or reuse the release.",
          ],
          [
            "Next step",
            prose(`Read its terms before you publish. State them in \`license.spdx\`${orWithhold}.`),
          ],
        ],
      };
    });
}

export function licenceConflicts({ manifest }: Contents): Problem[] {
  return inheritedTerms(drawnOn(manifest)).conflicts.map((conflict) => ({
    title: conflict.license,
    facts: [
      ["Problem", conflictSentence(conflict)],
      ["Consequence", "No one licence can cover a work that adapts both, and this release may be one."],
      ["Next step", prose("Set `publish: none` on one side, or build a data set from each.")],
    ],
  }));
}
