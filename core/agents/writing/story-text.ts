// The story in an answer, without what a chat model puts around it: a preamble, headings, Markdown and a sign-off.

const OUR_WORK =
  "chapter|story|passage|continuation|scene|retelling|version|part|section|instal+ment|draft|prose";
const GREETING = "(?:sure(?: thing)?|certainly|of course|absolutely|okay|ok|alright|gladly|got it)";

/** Each takes something off the start. None can begin with a quote, as a character's words would. */
const OPENINGS = [
  new RegExp(`^${GREETING}[!.]? *\\n`, "i"),
  new RegExp(
    `^(?:${GREETING}[!,.] *)?here(?: is|['’]s) (?:the|your) (?:next )?(?:chapter|continuation)[.!] +`,
    "i",
  ),
  new RegExp(
    `^(?:${GREETING}[^\\n"“:]{0,80}?)?\\b(?:here(?: is|['’]s| are)|below is|the following is)\\b[^\\n:]{0,80}?\\b(?:${OUR_WORK})\\b[^\\n:]{0,160}?(?::\\s*|[.!] *\\n)`,
    "i",
  ),
  new RegExp(
    `^(?:${GREETING}[!,.] *)?(?:I['’]d be (?:happy|glad) to|I(?:['’]ll| will| can)|let(?: me|['’]s)) (?:continue|write|retell) [^\\n]{0,40}\\b(?:${OUR_WORK})\\b[^\\n]{0,120}\\n`,
    "i",
  ),
  /^(?:(?:好的|当然(?:可以)?|没问题)[，。！,!]\s*)?(?:以下|下面|这)是[^\n：:]{0,40}(?:章|续写|故事|改写|内容|片段)[^\n：:]{0,40}[：:]\s*/,
  /^(?:好的|当然(?:可以)?|没问题)[。！!]?\s*\n/,
  /^(?:title|标题) *[:：][^\n]*\n/i,
  // Our own prompt's labels, said back.
  /^(?:the story so far|what happens next|continuation|passage|续写|接下来发生的事) *[:：]\s*/i,
];

const NUMBER =
  "(?:\\d+|[ivxlc]+|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\\w+teen|twenty)";
/** Lines that are no part of a story wherever they stand: headings, rules and fences. */
const LAYOUT = [
  /^#{1,6}\s/,
  /^(?:[-*_=~] *){3,}$/,
  /^```/,
  /^\*\*[^*]{1,80}[^*.!?"”。！？]\*\*:?$/,
  new RegExp(`^[*_]*(?:chapter|part) ${NUMBER}(?:\\.?[*_]*| *[:.–—-].{0,80})$`, "i"),
  /^[*_【《]*第[\d一二三四五六七八九十百零]+[章回节](?:[\s：:】》*][^。！？]{0,40})?$/,
];

const ABOUT_THE_WORK = `[^\\n]{0,120}\\b(?:${OUR_WORK}|continu|revis|adjust|chang|expand|tone|style|more\\b|next\\b)`;
const OFFER = `(?:(?:please )?let me know|(?:would|do) you (?:like|want) me|(?:shall|should) I (?=continu)|want me to|feel free|I hope (?:you (?:enjoy|like)|this))`;
/** From here on the model speaks for itself. Within a paragraph, that is only where no quote is still to close. */
const CLOSINGS = [
  new RegExp(`(?:\\n[(\\[*_ ]*|(?<=[.!?"”]) (?=[^"”]*$))${OFFER}(?=${ABOUT_THE_WORK})`, "i"),
  /\n[([*_ ]*(?:I hope (?:this helps|you (?:enjoy(?:ed)?|liked?) (?:it|this))|(?:author['’]s )?note:|(?:this|the above) (?:chapter|passage|continuation) [^\n]{0,160}\b(?:as (?:you )?(?:requested|asked)|your request)|word count|(?:to be continued|the end|end of (?:chapter|passage|part)[ \w]*)\W*(?:\n|$))/i,
  /\n[（(*【—\- ]*(?:以上(?:就|便)?是[^\n“]{0,10}(?:本章|续写|故事|内容)|(?:如果|如|若)(?:你|您)?(?:还)?(?:需要|希望|想要?|有)[^\n“]{0,30}(?:续写|继续|修改|调整)|(?:需要|要)我继续|希望(?:你|您)(?:会)?喜欢|希望这[^\n“]{0,10}(?:续写|故事|章)|未完待续|本章完|注[：:]|字数)/,
];

/** A chat template's own tokens, and the tags that some models put around an answer. */
const MARKS = /<\|[\w▁]+\|>|<\/s>|<end_of_turn>|<\/?(?:answer|story|response|output)>/gi;

const EMPHASIS = /(?<![A-Za-z\d*])(\*{1,3})(?=[^\s*])([^*\n]*[^\s*])\1(?![A-Za-z\d*])/g;

/** `signedOff` says that the story had ended, even if the answer was then cut off. */
export function storyIn(answer: string): { story: string; signedOff: boolean } {
  const lines = answer.replace(MARKS, "").split("\n");
  const kept = lines.filter((line) => !LAYOUT.some((layout) => layout.test(line.trim())));
  let story = (
    kept.length < lines.length ? kept.join("\n").replace(/\n\s*\n/g, "\n\n") : lines.join("\n")
  ).trim();
  for (let before = ""; before !== story; ) {
    before = story;
    for (const opening of OPENINGS) story = story.replace(opening, "").trimStart();
  }
  const ends = CLOSINGS.map((closing) => story.search(closing)).filter((at) => at >= 0);
  return {
    story: story
      .slice(0, Math.min(story.length, ...ends))
      .replace(EMPHASIS, "$2")
      .trim(),
    signedOff: ends.length > 0,
  };
}
