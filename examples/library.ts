// Builds the sample, audits it, reads a table and plays an episode. Run it with: npx tsx library.ts
import { build, closedLoop, openRelease, type Row, verify } from "novel-feedback";

async function main(): Promise<void> {
  const built = await build();
  console.log(`${built.dataset}@${built.version} ${built.release_digest}`);
  console.log(`intact: ${(await verify(built.release)).ok}`);

  const release = await openRelease(built.release);
  const novels: Row<"novels">[] = [];
  for await (const novel of release.table("novels")) novels.push(novel);
  console.log(`novels: ${novels.map(({ title }) => title).join("; ")}`);

  // This agent learns nothing: it takes the tensest chapter on offer.
  const loop = await closedLoop(built.release, { split: "test" });
  let { offer } = loop.reset();
  for (;;) {
    const [tensest] = offer.candidates.sort(
      (a, b) => b.content_features.tension - a.content_features.tension,
    );
    const step = loop.step({ chapter_id: tensest.chapter_id });
    if (step.done) return console.log(`Return: ${step.return} after ${step.event.turn} turns`);
    offer = step.offer;
  }
}

main();
