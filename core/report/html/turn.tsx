// One turn of a trajectory: what was read, what the agent saw, what was true, and what gold does about it.
import type { ComponentChildren, JSX } from "preact";
import { AXES, type ChapterRow } from "../../../schemas/novels.ts";
import type { Trajectory, TrajectoryEvent } from "../../../schemas/trajectories.ts";
import type { Update } from "../../../schemas/updates.ts";
import { tastesIn } from "../../labels/rows/hidden.ts";
import { type ShownReading, visible } from "../model.ts";
import { count, decimal } from "../numbers.ts";
import { goldSentence, NO_UPDATE } from "../readings/gold.ts";
import type { SampleNovel } from "../samples/samples.ts";
import { badges, Reaction } from "./reaction.tsx";
import { renderFacts, renderText } from "./text.tsx";

const MAX_PARAGRAPHS = 3;
const MAX_CHARACTERS = { en: 420, zh: 220 };

type Props = ShownReading & { event: TrajectoryEvent };

export function Turn(props: Props): JSX.Element {
  return (
    <div class="turn" hidden={props.event.turn > 1}>
      <Panel title="Text" audience="what was read">
        <Chapter {...props} />
      </Panel>
      <Panel title="Feedback" audience="what an agent sees">
        <Feedback {...props} />
      </Panel>
      <Panel title="Hidden state" audience="never an input">
        <Hidden {...props} />
      </Panel>
      <Panel title="Gold update" audience="the label">
        <Gold {...props} />
      </Panel>
    </div>
  );
}

function Panel(props: { title: string; audience: string; children: ComponentChildren }): JSX.Element {
  return (
    <div class="panel">
      <h3>
        {props.title} <small>{props.audience}</small>
      </h3>
      {props.children}
    </div>
  );
}

function Chapter({ novel, event }: Props): JSX.Element {
  const chapter = novel.chapters.find(({ chapter_id }) => chapter_id === event.chapter_id);
  const unit = novel.language === "zh" ? "characters" : "words";
  const ending = event.hook.kind === "none" ? "no hook" : `${event.hook.kind} hook`;
  return (
    <>
      {chapter?.title && <h4 lang={novel.language}>{shortened(chapter.title, MAX_CHARACTERS.zh)}</h4>}
      <p class="muted">{`Position ${event.chapter_index} of ${novel.chapter_count} in the book · ${count(event.length)} ${unit} · ${event.scene_class} scene · ${ending}`}</p>
      {passages(novel, chapter, event.paragraph_refs)}
    </>
  );
}

function passages(novel: SampleNovel, chapter: ChapterRow | undefined, ids: string[]): JSX.Element[] {
  if (!novel.has_text) return [<p class="absent">The text is withheld under its source's licence.</p>];
  if (!chapter) return [<p class="absent">The text is in the chapters table, but not in this report.</p>];
  const cited = chapter.paragraphs.filter(({ id }) => ids.includes(id)).slice(0, MAX_PARAGRAPHS);
  return cited.map(({ id, text }) => (
    <blockquote lang={novel.language}>
      {shortened(text, MAX_CHARACTERS[novel.language] / Math.sqrt(cited.length))} <code>{id}</code>
    </blockquote>
  ));
}

function shortened(text: string, most: number): string {
  const characters = [...visible(text)];
  if (characters.length <= most) return characters.join("");
  const withoutCutWord = characters
    .slice(0, most)
    .join("")
    .replace(/ [a-z]*$/i, "");
  return `${withoutCutWord}…`;
}

function Feedback({ novel, trajectory, event, ending }: Props): JSX.Element {
  return (
    <>
      <Reaction event={event} language={novel.language} />
      {event.turn === trajectory.events.length && <p class="muted">{renderText(ending)}</p>}
      <h4>The chapter's features</h4>
      {meters(AXES.map((axis) => [axis, event.content_features[axis]]))}
    </>
  );
}

function Hidden({ trajectory, event }: Props): JSX.Element {
  const { trust, fatigue, confusion, attention, expectations } = event.hidden_reader_state_after;
  // By the names and signs of the features, which the row's profile does not all share.
  const strongest = tastesIn(trajectory)
    .taste.map((taste, axis): [string, number] => [AXES[axis], taste])
    .sort(([, a], [, b]) => Math.abs(b) - Math.abs(a))
    .slice(0, 3);
  const { prototype, flips } = trajectory.hidden_reader_traits;
  return (
    <>
      {renderFacts([
        ["Utility", { strong: signed(event.hidden_utility) }],
        ["Causes", badges(event.hidden_causes)],
        ["Expects", expectations.join(", ")],
        ["Reader", prototype],
        ["First tastes", strongest.map(([name, taste]) => `${name}\u00a0${signed(taste)}`).join(", ")],
        ["Reverses", flips.map(({ axis, turn }) => `${axis} at turn ${turn}`).join(", ")],
      ])}
      <h4>After the chapter</h4>
      {meters(Object.entries({ trust, fatigue, confusion, attention }))}
    </>
  );
}

function Gold({ trajectory, event }: Props): JSX.Element {
  const updates = event.gold_agent_state_update;
  return (
    <>
      {updates.map((one) => update(one, trajectory))}
      {updates.length === 0 && <p class="absent">{NO_UPDATE[event.gold_no_update_reason]}</p>}
    </>
  );
}

function update(gold: Update, trajectory: Trajectory): JSX.Element {
  return (
    <div class="update">
      <h4>{gold.target}</h4>
      <p>{renderText(goldSentence(gold, trajectory))}</p>
      <p class="muted">
        <code>{gold.operation}</code>
        {` · confidence ${decimal(gold.confidence)}`}
        {gold.evidence.length > 0 &&
          ` · from turn${gold.evidence.length > 1 ? "s" : ""} ${gold.evidence.join(", ")}`}
      </p>
    </div>
  );
}

function signed(value: number): string {
  return `${value > 0 ? "+" : ""}${decimal(value)}`;
}

function meters(shares: [label: string, share: number][]): JSX.Element {
  const cells = shares.flatMap(([label, share]) => [
    <dt>{label}</dt>,
    <dd>
      <meter value={share} aria-label={label} />
      {decimal(share)}
    </dd>,
  ]);
  return <dl class="facts meters">{cells}</dl>;
}
