import { Failure } from "../../core/errors.ts";
import { KIND_NAMES } from "../../core/sources/kinds.ts";
import pkg from "../../package.json" with { type: "json" };
import { writeNewFile } from "../new-file.ts";
import { type OutputOptions, printResult } from "../output.ts";

const STARTER = `# A build manifest. Put some .txt novels in a folder "novels" beside this file, then run:
#   novel-feedback build THIS_FILE
dataset: my-dataset
# version: 1.0.0          # Omitted, an unchanged release keeps its version and a changed one takes the next minor.
seed: 1
simulation:
  trajectories: 1000      # One simulated reader reading one novel.
  max_turns: 30           # Chapters that a reader reads at most.
  regime: panel           # panel: frequent feedback. wild: sparse feedback, and most readers leave.
# evaluation: { readers: 3000 }   # Also run the closed loop and publish a leaderboard.
# max_quarantined: 0.01           # The share of a file's records that may be bad.
# max_cost: 5                     # Refuse a build that is forecast to cost more US dollars on AWS.
# require: [commercial_use]       # Refuse sources whose licences do not allow it.
# exclude: []                     # Ids of novels to leave out.

sources:
  - id: my-novels
    kind: novel_text      # ${KIND_NAMES.join(" | ")}
    access: open          # open | granted | restricted | permission_needed | not_included
    license:
      spdx: NOASSERTION   # An SPDX expression, such as CC-BY-4.0.
      class: review_required
      publish: derived    # text: release the text. derived: features only. none: nothing.
    files:
      - path: novels/*.txt
      # A URL needs a sha256, which \`novel-feedback pin THIS_FILE\` fills in.
      # - url: https://example.org/novel.txt
      #   title: A Novel
      #   author: Its Author

  # A source that is not open or granted is recorded in the release and never requested.
  # - id: private-corpus
  #   access: restricted
  #   reason: It needs a data transfer agreement.
  #   how_to_obtain: Ask its owner.
`;

const SST_CONFIG = `/// <reference path="./.sst/platform/config.d.ts" />

// Deploys the installed novel-feedback. Its settings are environment variables: see its docs/aws.md.
export default $config({
  app() {
    return { name: "novel-feedback", home: "aws", removal: "retain" };
  },
  async run() {
    // SST allows imports only in here.
    const { createStack } = await import("novel-feedback/stack");
    return createStack();
  },
});
`;

export async function run(
  named: string | undefined,
  options: OutputOptions & { aws?: boolean },
): Promise<void> {
  const path = named ?? (options.aws ? "sst.config.ts" : "manifest.yaml");
  if (options.aws && !path.endsWith(".ts"))
    throw new Failure("bad_call", `--aws writes TypeScript, not ${path}`);
  await writeNewFile(path, options.aws ? SST_CONFIG : STARTER);
  const next = options.aws
    ? `To deploy: npm install --save-dev sst@${pkg.devDependencies.sst} && npx sst deploy --stage NAME`
    : `Edit its sources, then run: novel-feedback build ${path}`;
  printResult(options, options.aws ? { config: path } : { manifest: path }, [`Wrote ${path}. ${next}`]);
}
