// A run of the writing task as one page: two readers' stories side by side, turn by turn.
import type { JSX } from "preact";
import type { Language } from "../../../schemas/common.ts";
import { MOST_TURNS, type WritingGame } from "../../loop/continuing/game.ts";
import { returnOf } from "../../loop/continuing/scores.ts";
import { chapterOf } from "../../text/features/perceive.ts";
import { table, visible } from "../model.ts";
import { decimal } from "../numbers.ts";
import { Blocks } from "./blocks.tsx";
import { offlinePage } from "./page.tsx";
import { badges, Reaction } from "./reaction.tsx";
import { STYLE } from "./style.ts";
import { renderFacts } from "./text.tsx";

/** `table` is the scores, with its headings first. */
export type Run = {
  release: string;
  agent: string;
  table: string[][];
  legend: string[];
  games: WritingGame[];
};

const STORIES_STYLE = `
.pickers, .stories { display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); column-gap: 1rem; }
.pickers { position: sticky; top: 0; padding: 0.5rem 0; background: var(--page); }
.pickers select { min-width: 0; }
article { display: grid; grid-template-rows: subgrid; grid-row: span ${MOST_TURNS + 1}; overflow-wrap: anywhere; }
article.right { order: 1; }
article > * { padding: 0.5rem 0.9rem; border-top: 1px solid var(--line); background: var(--card); }
article h3 { margin-top: 0.3rem; }
.passage { font: 1rem/1.6 Charter, Georgia, "Noto Serif", serif; }
.reaction { margin: 0.6rem 0; padding: 0.1rem 0.7rem; border-radius: 6px; background: var(--tint); }
.reaction .badge { white-space: normal; }
@media (max-width: 38rem) {
  .pickers, .stories { column-gap: 0.3rem; }
  article > * { padding: 0.3rem; }
  article .facts { display: block; }
  .passage { font-size: 0.87rem; }
}
`;

/** Picking on the left puts that reader's partner on the right. A reader is never on both sides. */
const SCRIPT = `
const [left, right] = document.querySelectorAll(".pickers select");
const stories = [...document.querySelectorAll("article")];
function show() {
  stories.forEach((story, at) => {
    story.hidden = at !== left.selectedIndex && at !== right.selectedIndex;
    story.classList.toggle("right", at === right.selectedIndex);
    right.options[at].disabled = at === left.selectedIndex;
  });
}
function pairUp() {
  const partner = left.selectedIndex ^ 1;
  right.selectedIndex = partner < stories.length ? partner : left.selectedIndex - 1;
  show();
}
left.addEventListener("change", pairUp);
right.addEventListener("change", show);
pairUp();
`;

export function storiesPage({ release, agent, table: [headings, ...rows], legend, games }: Run): string {
  const title = visible(`${agent} writes for the readers of ${release}`);
  const options = games.map((game, at) => (
    <option>{`${at + 1}. ${visible(game.start.title)} (${game.start.reader_id})`}</option>
  ));
  return offlinePage(
    title,
    { style: STYLE + STORIES_STYLE, script: SCRIPT },
    <main>
      <h1>{title}</h1>
      <p class="notice">
        The passages are the agent's, and no person has checked them. The readers are simulated.
      </p>
      <Blocks blocks={[table(headings, rows), { kind: "paragraph", text: legend.join(" ") }]} />
      <h2>Two readers, side by side</h2>
      <div class="pickers">
        <select aria-label="The reader on the left">{options}</select>
        <select aria-label="The reader on the right">{options}</select>
      </div>
      <div class="stories">{games.map(renderStory)}</div>
    </main>,
  );
}

function renderStory(game: WritingGame): JSX.Element {
  const { start, episode } = game;
  return (
    <article>
      <div>
        {renderFacts([
          ["Reader", start.reader_id],
          ["Return", decimal(returnOf(game))],
        ])}
        <details>
          <summary>{`The opening of ${visible(start.title)}`}</summary>
          {renderPassage(start.opening, start.language)}
        </details>
      </div>
      {episode.turns.map(({ observed, utility }, at) => {
        const { text, rules, ask } = episode.answers[at];
        const flaws = Object.entries(episode.shown[at].chapter.craft ?? {}).filter(([, share]) => share < 1);
        return (
          <div>
            <h3>{`Turn ${at + 1}`}</h3>
            {renderFacts([
              [
                "The agent's rules",
                badges((rules ?? []).map(({ axis, direction }) => `${direction} ${axis}`)),
              ],
              ["It asks about", ask ?? ""],
            ])}
            {renderPassage(text, start.language)}
            <div class="reaction">
              <Reaction event={observed} language={start.language} />
              {renderFacts([
                ["Hidden utility", decimal(utility)],
                ["Craft below 1", flaws.map(([part, share]) => `${part} ${decimal(share)}`).join(", ")],
              ])}
            </div>
          </div>
        );
      })}
    </article>
  );
}

function renderPassage(text: string, language: Language): JSX.Element {
  return (
    <div class="passage" lang={language}>
      {chapterOf(text).paragraphs.map((paragraph) => (
        <p>{visible(paragraph)}</p>
      ))}
    </div>
  );
}
