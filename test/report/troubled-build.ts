// A small real build with a problem of every kind.
import { readFileSync } from "node:fs";
import { FREE, novelText, source, writeProject } from "../support/builds.ts";

/** Of tags that the parser of novels leaves in. */
export const MARKUP = `</script></option><video src="http://127.0.0.1:9/a.mp4" onerror="document.title='run'"><q>x</q>`;
export const BAD_RATING = "7,7,plantedrating";
export const MAX_TURNS = 12;

/** Together they have the 500 chapters that check 13 needs, and fail it. None is long enough to slow the closed loop. */
const SERIALS = Array.from({ length: 16 }, (_, i) => [`serials/Serial ${i + 1}.txt`, novelText(i + 1, 31)]);

const FILES = {
  "novels/a.txt": novelText(0, 20)
    .replace("CHAPTER 7\n", "")
    .replace(/^(?!CHAPTER).+$/gm, `${MARKUP} $&`),
  "lantern.txt": readFileSync("manifests/sample/lantern-zh.txt"),
  "ratings.csv": `${readFileSync("manifests/sample/goodreads_ratings.csv")}${BAD_RATING}\n8,8,9\n9,9\n`,
  ...Object.fromEntries(SERIALS),
};

export async function troubledBuild() {
  const license = { ...FREE, class: MARKUP, url: "javascript:document.title='run'" };
  const sources = [
    source("novels", [{ path: "novels/a.txt", title: MARKUP }, { path: "lantern.txt" }], { license }),
    source("serials", [{ path: "serials/*.txt" }], {
      license: { spdx: "NOASSERTION", class: "unknown", publish: "derived" },
    }),
    source("ratings", [{ path: "ratings.csv" }], { kind: "goodreads" }),
    { id: "closed", access: "restricted", reason: MARKUP },
  ];
  const simulation = { trajectories: 80, max_turns: MAX_TURNS };
  const project = writeProject({ sources, simulation, evaluation: { readers: 8 } }, FILES);
  return { store: project.store, ...(await project.build()) };
}
