// npx tsx bench/perceiver.ts ENDPOINT|FILE NAME [PASSAGES]: a model beside the word lists, against people's labels;
// and how often it reads a held-out comment rightly.
import { compareText, sha256 } from "../core/digest.ts";
import { ENGLISH } from "../core/feedback/phrases/english.ts";
import { meaningOf } from "../core/perceiver/meanings.ts";
import { ratingsOf } from "../core/perceiver/ratings.ts";
import { perceive } from "../core/text/features/perceive.ts";
import { TARGETS } from "./features/targets.ts";
import { spearman, withModel } from "./model-under-test.ts";

const [place, name, count = 200] = process.argv.slice(2);

await withModel(place, name, async (model) => {
  const comments = Object.entries({ ...ENGLISH.test.stances, ...ENGLISH.test.remarks }).map(
    ([tag, [phrase]]) => ({
      tag,
      comment: phrase.replace("{}", "Mara"),
    }),
  );
  const found = await Promise.all(comments.map(({ comment }) => meaningOf(model, comment)));
  const [right, none] = [found.filter((tag, at) => tag === comments[at].tag), found.filter((tag) => !tag)];
  console.log(
    `Of ${comments.length} held-out comments, one a tag: ${right.length} right, ${none.length} given no tag.`,
  );
  console.log("Spearman's rho with people's labels. The word lists' weights were fitted to these very sets.");
  for (const { name, read, axis, share } of Number(count) > 0 ? TARGETS : []) {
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
