// The titles that an e-book gives to what is no part of its story. The lists are model-written.
import { announcesList, lettersOf } from "./wording.ts";

const ANYWHERE =
  /^(?:cover page|half[- ]?title(?: ?page)?|title ?page|copyright(?: page| notice)?|(?:foot|end)-?notes|(?:author|translator|transcriber)['’]?s? notes?|colophon|.*project gutenberg.*|封面|封底|扉[页頁]|版[权權](?:[页頁]|信息|[声聲]明)?|[制製]作(?:[说說]明|信息)|[书書]籍信息|注[释釋])\W*$/i;
const OUTSIDE =
  /^(?:cover|title|imprint|dedication|epigraph|preface|foreword|introduction|afterword|appendix|glossary|notes?|index|information|summary|synopsis|description|(?:[内內]容|作品|作者)?[简簡]介|前言)\W*$/i;
const OUTSIDE_TOO =
  /^(?:(?:preface|foreword|afterword|appendix)(?: [\dA-Z]{1,4})?(?:\s*[-:—–]| by | to the ).*|appendi(?:ces|x [\dA-Z]{1,4})|introduction by .*|bibliography|further reading|chronology|biography|credits|(?:a )?notes? (?:on|about) the (?:text|type|translation|edition)|(?:explanatory|historical|editor['’]s) notes?|about (?:the|this) (?:book|series|edition)|praise for .*|reading group guide|(?:discussion|book club) questions|thank(?:s| you) for reading|(?:(?:join|sign up|subscribe)\b.*)?(?:newsletter|mailing list)|附[录錄].*|[译譯]者?[后後][记記]|[译譯]者?序|出版[说說]明|.{0,8}年[谱譜表])\W*$/i;
const AFTER_STORY =
  /^(?:acknowledge?ments?|(?:(?:a )?(?:note|word) )?(?:about|meet) the (?:authors?|publisher|translator|illustrator)|(?:the )?author(?:['’]s)? bio(?:graphy)?|(?:the )?life of the author|biographical (?:note|sketch)|(?:also|(?:other|more) (?:books|titles|works)) by .*|by the same author|[关關][于於]作者|(?:作|[译譯])者(?:[简簡]介|介[绍紹]|小[传傳]|生平))\W*$/i;
/** A serial's post that is no chapter. */
const NOTICE =
  /^\W*(?:author['’]?s? notes?\b|a\/n\b|not a chapter\b|(?:\w+ )?(?:announcement|hiatus(?: notice)?)\W*$)|(?:上架|完本|完[结結])感言|^[请請]假/i;
const PREVIEW =
  /^(?:(?:a )?(?:sneak (?:peek|preview)|preview of|teaser)\b|(?:read on|keep reading|turn the page) for\b)/i;
const LIFE =
  /^\W*(?:\([^)]*\)\W*)?(?:was born|is the (?:\S+ ){0,4}author|is an? (?:\S+ ){0,3}(?:writer|novelist|author)|lives (?:in|with|on)|grew up|has (?:written|published)|[，,]?(?:原名|本名|.{0,8}生[于於]))/;
const ONE_PAGE = /^(?:cover|half|title|copyright|imprint|dedication|epigraph|information|封|扉|版)/i;

/** Wherever it stands. */
export function isApparatus(title: string): boolean {
  return ANYWHERE.test(title) || followsStory(title) || announcesList(title);
}

/** Before the first chapter or after the last. Between them, "Cover" may be a chapter's title. */
export function isApparatusOutside(title: string): boolean {
  return OUTSIDE.test(title) || OUTSIDE_TOO.test(title);
}

/** Apparatus that a chapter never holds, as it may hold an author's note. */
export function followsStory(title: string): boolean {
  return AFTER_STORY.test(title);
}

/** Back matter whose title would hardly head a scene, as "Notes" or "Summary" may. */
export function closesBook(title: string): boolean {
  return followsStory(title) || OUTSIDE_TOO.test(title) || /^glossary\W*$/i.test(title);
}

/** Whether a title of apparatus is an everyday word too, such as "Dedication" or "Acknowledgment". */
export function mayTitleChapter(title: string): boolean {
  return /^[a-z]+\W*$/i.test(title) && !/note|word|preface/i.test(title);
}

/** Only where the chapters have numbers and this has none. */
export function isNotice(title: string): boolean {
  return NOTICE.test(title);
}

/** The title of a sample of another book. */
export function isPreview(title: string): boolean {
  return PREVIEW.test(title);
}

/** Among numbered chapters, a title need only hold the author's name. */
export function headsBiography(title: string, authors: string, amongNumbered: boolean): boolean {
  const about = /^(?:about|meet|the life of) (\S+)$/i.exec(title)?.[1];
  if (about && amongNumbered && authors.split(/[\s,]+/).includes(about)) return true;
  const named = namesOf(authors).some((name) => lettersOf(title).includes(lettersOf(name)));
  return named && (amongNumbered || /\b(?:life|biograph|about|memoir)|生平|[简簡]介|小[传傳]/i.test(title));
}

/** Whether a paragraph opens as an account of the author's life does. */
export function opensBiography(paragraph: string, authors: string): boolean {
  return ["The author", ...namesOf(authors)].some(
    (name) =>
      paragraph.slice(0, name.length).toLowerCase() === name.toLowerCase() &&
      LIFE.test(paragraph.slice(name.length, 300)),
  );
}

/** Metadata may have "Carter, Ann". One Latin word is too likely a word of the story. */
function namesOf(authors: string): string[] {
  const names = authors.split(", ");
  return [...names, names.toReversed().join(" ")].filter((name) => /\S \S|^\p{Script=Han}{2}/u.test(name));
}

/** Apparatus that never runs on into the next document, as notes may. */
export function fitsOnePage(title: string): boolean {
  return announcesList(title) || (ONE_PAGE.test(title) && (ANYWHERE.test(title) || OUTSIDE.test(title)));
}
