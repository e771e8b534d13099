import type { SourceEntry, SourceFile } from "../../../schemas/release.ts";
import { DOUBT } from "../../text/structure/notes.ts";
import { isDoubt } from "../concerns.ts";
import type { Contents } from "../contents.ts";
import { type Problem, prose } from "../model.ts";
import type { Book, BooksOf } from "../samples/books.ts";
import { placeOf, titlesOf } from "./subject.ts";

type Advice = [doubt: RegExp, consequence: string, step: string];

const ADD_HEADINGS = "Put a line such as `Chapter 7` above each chapter that lacks one.";

/** The first that fits a doubt's wording. */
const ADVICE: Advice[] = [
  [
    /^no chapter headings/,
    "The whole book is one turn, so its readers give no history to learn from.",
    ADD_HEADINGS,
  ],
  [
    /far longer|headings of others/,
    "Several chapters may be read as one turn, with their features blended.",
    ADD_HEADINGS,
  ],
  [
    /numbering breaks|names break/,
    "Chapters may be missing, joined or out of order, so readers may skip part of the story.",
    "Restore any missing chapter, or correct its number.",
  ],
  [/same text/, "Readers meet the same chapter twice.", "Remove the copy."],
  [/have no text/, "A chapter's text may be missing.", "Restore the text, or remove what is empty."],
  [
    /front matter/,
    "Part of the story may have been left out.",
    "Retitle any chapter that is named like front matter or notes.",
  ],
  [/./, "Chapters may start in the wrong places, and so may the turns made from them.", ADD_HEADINGS],
];

/** A note on a zip's member ends with that member's name. */
const NOTE = /^(.*?\.)(?: \((.*)\))?$/s;

type Doubted = { source: SourceEntry; file: SourceFile; member?: string; book: Book; doubts: string[] };

/** One for each released book, with all the doubts about it. One that is left out needs no attention. */
export function doubtedBooks(sources: SourceEntry[], booksOf: BooksOf): Doubted[] {
  return sources.flatMap((source) =>
    source.files.flatMap((file) =>
      [...doubtsByMember(file)].flatMap(([member, doubts]) => {
        const book = booksOf(source, file).find(
          ({ locator }) => !member || locator.startsWith(`${member}, `),
        );
        return book ? [{ source, file, member, book, doubts }] : [];
      }),
    ),
  );
}

export function doubtfulSplits({ manifest, booksOf }: Contents): Problem[] {
  return doubtedBooks(manifest.sources, booksOf).map(problemOf);
}

function doubtsByMember({ notes = [] }: SourceFile): Map<string | undefined, string[]> {
  const doubts = new Map<string | undefined, string[]>();
  for (const note of notes.filter(isDoubt).map((note) => note.slice(DOUBT.length))) {
    const [, doubt = note, member] = NOTE.exec(note) ?? [];
    doubts.set(member, [...(doubts.get(member) ?? []), doubt]);
  }
  return doubts;
}

function problemOf({ source, file, member, book, doubts }: Doubted): Problem {
  const advice = ADVICE.filter((entry) => doubts.some((doubt) => adviceOn(doubt) === entry));
  const steps = [...new Set(advice.map(([, , step]) => step))].join(" ");
  const found: Problem["facts"] = [
    ["File", placeOf(source, file, member)],
    ["Problem", doubts.map((doubt) => doubt[0].toUpperCase() + doubt.slice(1)).join(" ")],
  ];
  return {
    title: titlesOf([book]),
    facts: [
      ...found,
      ["Consequence", advice.map(([, consequence]) => consequence).join(" ")],
      [
        "Next step",
        [
          ...prose(
            `Look at the file first, since the split may be right. ${steps} To leave the book out, add `,
          ),
          { code: book.novel_id },
          ...prose(" to `exclude`."),
        ],
      ],
    ],
  };
}

function adviceOn(doubt: string): Advice | undefined {
  return ADVICE.find(([wording]) => wording.test(doubt));
}
