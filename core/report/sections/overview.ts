// What a release is and holds. The card and the build report share these.
import { Split } from "../../../schemas/common.ts";
import { MANIFEST_FILE, type PublicManifest, SUMS_FILE } from "../../../schemas/release.ts";
import { splitsByWork } from "../../readers/splits.ts";
import type { Contents } from "../contents.ts";
import { type Block, fileLink, paragraph, prose, type Section, table } from "../model.ts";
import { count, size } from "../numbers.ts";

export function simulatedSentence({ reality }: Contents): string {
  return reality
    ? "The readers are simulated, and only their ratings of whole novels have been compared with people's."
    : "The readers are simulated and have not been validated against people.";
}

export const PURPOSE =
  "Simulated readers read novels chapter by chapter and leave noisy feedback. Each turn is labelled with " +
  "the update that a writing agent should make to its memory, critic, planner, retriever or generator.";

export function simulatedNotice(contents: Contents): Block {
  return {
    kind: "notice",
    text: [
      { strong: simulatedSentence(contents) },
      " Every rating, comment, dwell time and hidden state in a trajectory comes from a model.",
    ],
  };
}

const HUMAN_NOTICE: Block = {
  kind: "notice",
  text: [
    { strong: "The human tables are personal data of real people, under pseudonyms." },
    ...prose(
      " They are split by person, so their novels lie in every split. Learn nothing from a row whose `may_train` is " +
        "false, do not try to identify anyone, and delete your copy if this version is withdrawn.",
    ),
  ],
};

export function headlineCounts(manifest: PublicManifest): Block {
  return {
    kind: "counts",
    counts: [
      ["Novels", count(manifest.novel_count)],
      ["Complete novels", count(manifest.complete_novel_count)],
      ["Chapters", count(manifest.chapter_count)],
      ["Trajectories", count(manifest.trajectory_count)],
      ["State-update examples", count(manifest.state_update_example_count)],
      ["Raw files", count(manifest.download_count)],
    ],
  };
}

export function tablesSection({ manifest, tables }: Contents): Section {
  const rows = tables.map(({ table, splits, bytes }) => [
    { code: table.name },
    table.meaning,
    ...Split.options.map((name) => count(splits.find(({ split }) => split === name)?.rows ?? 0)),
    size(bytes),
  ]);
  const rule = splitsByWork(manifest.novel_count)
    ? `Novels with the same ${manifest.parameters.split_by === "author" ? "author, " : ""}title or text share a split.`
    : "There are too few novels to split by work, so splits are by a hash of the reader: " +
      "a test reader is new, but the novel is not.";
  return {
    title: "Tables",
    blocks: [
      table(["Table", "A row", ...Split.options.map((split) => `>${split}`), ">Gzipped"], rows),
      paragraph(`${rule} A table without splits is all in \`train\`.`),
      ...(tables.some(({ table }) => table.name === "human_observations") ? [HUMAN_NOTICE] : []),
    ],
  };
}

export function buildSection({ manifest }: Contents): Section {
  const { generator, parameters } = manifest;
  const { seed, simulation, evaluation, require, exclude } = parameters;
  const commitment = evaluation?.secret_seed_commitment;
  const rows = [
    ["Content digest", { code: manifest.content_digest }],
    ["Release digest", { code: manifest.release_digest }],
    ["Built by", `${generator.name} ${generator.version}, simulator version ${generator.simulator_version}`],
    ["Simulation", `seed ${seed}, ${simulation.regime} regime, at most ${simulation.max_turns} turns`],
    ...(simulation.novels_per_reader
      ? [
          [
            "Novels a reader",
            `up to ${simulation.novels_per_reader}, in one split and in the order of their trajectory_id`,
          ],
        ]
      : []),
    ["Closed loop", evaluation ? `${count(evaluation.readers)} readers` : "not run"],
    ...(commitment ? [["Commitment to its test readers' secret seed", { code: commitment }]] : []),
    ["Required of licences", require.join(", ") || "nothing"],
    ["Novels excluded", count(exclude.length)],
    ["Raw files", manifest.raw_policy],
  ];
  return {
    title: "This build",
    blocks: [
      table(["Item", "Value"], rows),
      {
        kind: "paragraph",
        text: [
          fileLink(MANIFEST_FILE),
          " lists every source and file with its checksum, ",
          fileLink("build.yaml"),
          " is the manifest that was built, and ",
          fileLink("provenance.json"),
          " says what made the release. To check a copy against ",
          fileLink(SUMS_FILE),
          ...prose(", run `sha256sum -c --strict SHA256SUMS` or `novel-feedback verify .` in its folder."),
        ],
      },
    ],
  };
}
