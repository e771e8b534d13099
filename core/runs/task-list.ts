import type { Batch, Execution, PlannedTask } from "../../schemas/run.ts";
import { digestOf } from "../digest.ts";
import { keys } from "../io/store/layout.ts";
import { writeJson } from "../io/store/objects.ts";
import type { Store } from "../io/store/store.ts";
import { withOwnDigest } from "../own-digest.ts";
import type { Stage, Task } from "../stages/stage.ts";

/**
 * For a stage that names no number. A batch costs as much on AWS as six seconds of a function, and most tasks take
 * less, so beyond the first few batches several tasks share each.
 */
const BATCHES = { few: 32, tasksEach: 4, most: 500 };

/** The whole list as one batch, for a stage that does not fan out, and the key of its batches for one that does. */
export type Planned = Batch & { batches: string };

export function batchesOf(stage: Stage, tasks: Pick<Task, "lane">[]): number[][] {
  const limit =
    stage.batches ??
    Math.min(Math.max(BATCHES.few, Math.ceil(tasks.length / BATCHES.tasksEach)), BATCHES.most);
  const batches = new Map<string | number, number[]>();
  for (const [index, { lane }] of tasks.entries()) {
    const name = lane ?? index % limit;
    const batch = batches.get(name) ?? [];
    batches.set(name, batch);
    batch.push(index);
  }
  return [...batches.values()];
}

/** Stores the tasks so that each batch is one range of bytes, and no state ever carries a task. */
export async function saveTasks(
  store: Store,
  execution: Execution,
  stage: Stage,
  tasks: Task[],
  rehash: boolean,
): Promise<Planned> {
  const { run } = execution;
  const blocks: Buffer[] = [];
  const batches: Batch[] = [];
  let end = 0;
  for (const indexes of batchesOf(stage, tasks)) {
    const lines = indexes.map((index) => {
      const { about = {}, input, personal } = tasks[index];
      const task: PlannedTask = {
        index,
        about,
        identity: identityOfTask(tasks[index]),
        input,
        personal,
        rehash,
      };
      return `${JSON.stringify(withOwnDigest(task))}\n`;
    });
    const block = Buffer.from(lines.join(""));
    blocks.push(block);
    batches.push({ ...execution, start: end, end: end + block.length, done: false });
    end += block.length;
  }
  await Promise.all([
    store.write(keys.taskList(run, stage.name), Buffer.concat(blocks)),
    writeJson(store, keys.batches(run, stage.name), batches),
    writeJson(store, keys.stagePlan(run, stage.name), { total: tasks.length }),
  ]);
  return { ...execution, start: 0, end, done: false, batches: keys.batches(run, stage.name) };
}

export function identityOfTask({ identity, input }: Task): string {
  return digestOf([identity ?? input]);
}
