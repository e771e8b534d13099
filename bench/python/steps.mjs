// Plays the library's closed loop as steps.py plays Choose-v0: RELEASE STEPS. Prints the seconds that the steps took.
import { closedLoop } from "../../dist/api/index.js";

const loop = await closedLoop(process.argv[2], { split: "train", readers: 100_000 });
let { offer } = loop.reset();
const began = performance.now();
for (let step = 0; step < Number(process.argv[3]); step++) {
  const answer = { chapter_id: offer.candidates[step % 4].chapter_id, recap: step % 8 >= 4 };
  offer = loop.step(answer).offer ?? loop.reset().offer;
}
console.log((performance.now() - began) / 1000);
