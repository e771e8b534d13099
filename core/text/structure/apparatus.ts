// The titles that an e-book gives to what is no part of its story. The lists are model-written.
import { announcesList } from "./wording.ts";

const ANYWHERE =
  /^(?:cover page|half[- ]?title(?: ?page)?|title ?page|copyright(?: page| notice)?|acknowledge?ments?|about the (?:author|publisher|translator)|(?:also|other books) by .*|(?:foot|end)-?notes|(?:author|translator|transcriber)['’]?s? notes?|colophon|.*project gutenberg.*|封面|封底|扉[页頁]|版[权權](?:[页頁]|信息|[声聲]明)?|[制製]作(?:[说說]明|信息)|[书書]籍信息|注[释釋])\W*$/i;
const OUTSIDE =
  /^(?:cover|title|imprint|dedication|epigraph|preface|foreword|introduction|afterword|appendix|glossary|notes?|index|information|summary|synopsis|description|(?:[内內]容|作品|作者)?[简簡]介|前言)\W*$/i;
const ONE_PAGE = /^(?:cover|half|title|copyright|imprint|dedication|epigraph|information|封|扉|版)/i;

/** Wherever it stands. */
export function isApparatus(title: string): boolean {
  return ANYWHERE.test(title) || announcesList(title);
}

/** Before the first chapter or after the last. Between them, "Cover" may be a chapter's title. */
export function isApparatusOutside(title: string): boolean {
  return OUTSIDE.test(title);
}

/** Apparatus that never runs on into the next document, as notes may. */
export function fitsOnePage(title: string): boolean {
  return announcesList(title) || (ONE_PAGE.test(title) && (ANYWHERE.test(title) || OUTSIDE.test(title)));
}
