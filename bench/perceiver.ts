// npx tsx bench/perceiver.ts ENDPOINT|FILE NAME [PASSAGES]: a model beside the word lists, against people's labels.
import { compareText, sha256 } from "../core/digest.ts";
import { ratingsOf } from "../core/perceiver/ratings.ts";
import { perceive } from "../core/text/features/perceive.ts";
import { TARGETS } from "./features/targets.ts";
import { spearman, withModel } from "./model-under-test.ts";

const [place, name, count = 200] = process.argv.slice(2);

await withModel(place, name, async (model) => {
  console.log("Spearman's rho with people's labels. The word lists' weights were fitted to these very sets.");
  for (const { name, read, axis, share } of TARGETS) {
    const passages = read()
      .sort((a, b) => compareText(sha256(a.text), sha256(b.text)))
      .slice(0, Number(count));
    const rated = await Promise.all(
      passages.map(async ({ text, label }) => {
        const words = perceive(text, [], "en").content_features;
        return {
          label: share * label,
          words: words[axis],
          model: { ...words, ...(await ratingsOf(model, text)) }[axis],
        };
      }),
    );
    console.log(`${name}, as ${axis}, on ${rated.length} passages`);
    for (const by of ["model", "words"] as const)
      console.log(`  ${by}: ${spearman(rated.map((one) => [one[by], one.label]))}`);
  }
});
