import type { Results } from "../design/results.ts";
import { SHEETS, type Standing } from "../sheets.ts";
import { Check, type Page, type Site, Submit, Table } from "./layout.tsx";
import { Findings } from "./results.tsx";

type Overview = {
  site: Site;
  home: string;
  closed: boolean;
  results: Results;
  standings: Standing[];
  /** Those of the first `standings`. The rest have deleted their data. */
  links: string[];
  panelLink?: string;
  seats: number;
};

export function researcherPage({
  site,
  home,
  closed,
  results,
  standings,
  links,
  panelLink,
  seats,
}: Overview): Page {
  const statuses = standings.slice(0, links.length).map(({ status }) => status);
  const counts = [...new Set(statuses)].map(
    (status) => `${statuses.filter((one) => one === status).length} ${status}`,
  );
  const body = (
    <>
      {closed && <p class="notice">An earlier version began this study. It takes no more answers.</p>}
      <Findings site={site} results={results} closed={closed} />
      <h2>Readers</h2>
      <p>{[...counts, `${seats - links.length} deleted`].join(", ")}.</p>
      <p>
        Download{" "}
        {Object.keys(SHEETS).map((name) => (
          <>
            <a href={`${home}/${name}.csv`}>{name}.csv</a>,{" "}
          </>
        ))}
        which are personal data and join on user_id, or <a href={`${home}/results.json`}>results.json</a>.
      </p>
      {standings.length > 0 && (
        <Table
          label="Readers"
          columns={["user_id", "Known as", "Status", "Minutes", "Ratings", "Attention", "Secret link"]}
          rows={standings.map(
            ({ user_id, label, participant, status, minutes, ratings, attention_check }, at) => [
              user_id,
              participant || label,
              status,
              minutes?.toFixed(1) ?? "",
              String(ratings ?? ""),
              attention_check,
              links[at] ? <code>{links[at]}</code> : "",
            ],
          )}
        />
      )}
      <h2>Invitations</h2>
      {panelLink && (
        <p>
          Give the panel site this link, and have it add each participant's id at the end:{" "}
          <samp>{panelLink}</samp>
        </p>
      )}
      <form method="post" action={`${home}/invitations`}>
        <input type="hidden" name="after" value={seats} />
        <label class="field">
          New links, one for each reader
          <input type="number" name="count" value={10} min={1} max={200} required />
        </label>
        <Submit>Make links</Submit>
      </form>
      {standings.some(({ label, participant }) => label || participant) && (
        <form method="post" action={`${home}/paid`}>
          <h2>After paying</h2>
          <Check name="sure" required>
            Everyone has been paid, and the study is over. This cannot be undone.
          </Check>
          <Submit class="danger">Erase all labels and participant ids</Submit>
        </form>
      )}
    </>
  );
  return { title: site.study.title, over: "For the researcher only", body, wide: true };
}
