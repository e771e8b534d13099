// aws-local-stepfunctions ignores what it does not know. This refuses such fields, and rewrites a Distributed Map.
import * as z from "zod";
import type { Machine, State } from "../../functions/workflow.ts";

/** The Resource of the Task that stands in for an ItemReader. */
export const READ_ITEMS = "arn:aws:states:::s3:getObject";

const Flow = { Comment: z.string().optional(), Next: z.string().optional(), End: z.literal(true).optional() };
const Path = z.string().nullable().optional();
const Template = z.record(z.string(), z.unknown()).optional();
const Errors = z.array(z.string());

const Retry = z.strictObject({
  ErrorEquals: Errors,
  IntervalSeconds: z.number().optional(),
  BackoffRate: z.number().optional(),
  MaxAttempts: z.number().optional(),
  MaxDelaySeconds: z.number().optional(),
  JitterStrategy: z.enum(["FULL", "NONE"]).optional(),
});
const Catch = z.array(z.strictObject({ ErrorEquals: Errors, ResultPath: Path, Next: z.string() })).optional();

const Graph = { StartAt: z.string(), States: z.record(z.string(), z.looseObject({ Type: z.string() })) };

const DistributedMap = z.strictObject({
  Type: z.literal("Map"),
  ...Flow,
  ItemReader: z.strictObject({
    Resource: z.literal(READ_ITEMS),
    ReaderConfig: z.strictObject({ InputType: z.literal("JSON") }),
    Parameters: Template,
  }),
  // No results are written here, so the Map must discard the pointer to them.
  ResultWriter: z.strictObject({
    Resource: z.literal("arn:aws:states:::s3:putObject"),
    Parameters: Template,
  }),
  ResultPath: z.null(),
  MaxConcurrency: z.int().positive(),
  ItemProcessor: z.strictObject({
    ProcessorConfig: z.strictObject({ Mode: z.literal("DISTRIBUTED"), ExecutionType: z.literal("STANDARD") }),
    ...Graph,
  }),
  Catch,
});

const Handled = z.discriminatedUnion("Type", [
  DistributedMap,
  z.strictObject({
    Type: z.literal("Task"),
    ...Flow,
    Resource: z.string(),
    // Required, because the library's default is a minute and AWS's is years.
    TimeoutSeconds: z.int().positive(),
    Parameters: Template,
    ResultPath: Path,
    Retry: z.array(Retry).optional(),
    Catch,
  }),
  z.strictObject({
    Type: z.literal("Choice"),
    Choices: z.array(z.strictObject({ Variable: z.string(), BooleanEquals: z.boolean(), Next: z.string() })),
    Default: z.string(),
  }),
  z.strictObject({ Type: z.literal("Succeed") }),
  z.strictObject({ Type: z.literal("Fail"), ErrorPath: Path, CausePath: Path }),
]);

/** `within` names the Task that reads the items of the Map in which this Task runs. */
export type LoweredTask = { name: string; resource: string; within?: string };
export type Lowered = { machine: Machine; tasks: LoweredTask[] };

export function lower(definition: Machine): Lowered {
  const tasks: LoweredTask[] = [];
  const graph = checked(z.strictObject({ Comment: Flow.Comment, ...Graph }), definition, "the definition");
  return { machine: lowerGraph(graph, tasks), tasks };
}

function lowerGraph({ StartAt, States }: Machine, tasks: LoweredTask[], within?: string): Machine {
  const lowered = Object.entries(States).map(([name, raw]): [string, State] => {
    const state = checked(Handled, raw, `state "${name}"`);
    if (state.Type === "Task") tasks.push({ name, resource: state.Resource, within });
    if (state.Type !== "Map") return [name, state];
    if (within) throw new Error(`the local engine cannot run state "${name}": it is a Map inside a Map`);
    return [name, lowerMap(name, state, tasks)];
  });
  return { StartAt, States: Object.fromEntries(lowered) };
}

/** A read and an inline Map, inside a one-branch Parallel so that the state's own input is kept. */
function lowerMap(name: string, map: z.infer<typeof DistributedMap>, tasks: LoweredTask[]): State {
  const { Type, ItemReader, ResultWriter, ItemProcessor, MaxConcurrency, ...flow } = map;
  const [read, each] = [`${name} (read items)`, `${name} (each item)`];
  tasks.push({ name: read, resource: READ_ITEMS });
  const States = {
    [read]: {
      Type: "Task",
      Resource: READ_ITEMS,
      Parameters: ItemReader.Parameters,
      TimeoutSeconds: 900,
      Next: each,
    },
    [each]: { Type, MaxConcurrency, ItemProcessor: lowerGraph(ItemProcessor, tasks, read), End: true },
  };
  return { Type: "Parallel", Branches: [{ StartAt: read, States }], ...flow };
}

function checked<T>(schema: z.ZodType<T>, value: unknown, what: string): T {
  const { data, error } = schema.safeParse(value);
  if (error) throw new Error(`the local engine cannot run ${what}: ${z.prettifyError(error)}`);
  return data;
}
