// The agent's end of the protocol, for an agent that is written as JavaScript functions.
import { createInterface } from "node:readline";
import type { Answer, Message, Offer, Start, WriteAnswer, WriteOffer } from "../../schemas/agent-protocol.ts";
import type { ObservedEvent } from "../../schemas/feedback.ts";

type Hosted = {
  choose?(offer: Offer): Answer | Promise<Answer>;
  write?(offer: WriteOffer): WriteAnswer | Promise<WriteAnswer>;
  observe?(event: ObservedEvent): unknown;
};

export async function serve<S extends Start = Start>(
  create: (start: S) => Hosted | Promise<Hosted>,
): Promise<void> {
  let agent: Hosted | undefined;
  for await (const line of createInterface({ input: process.stdin })) {
    const message: Message = JSON.parse(line);
    if (message.type === "start") {
      agent = await create(message as Start as S);
      const [task, other] =
        "task" in message ? (["write", "choose"] as const) : (["choose", "write"] as const);
      if (typeof agent?.[task] === "function") continue;
      const hint = agent?.[other] ? `. It has \`${other}\`, which needs --task ${other}` : "";
      console.error(`The default export must return { ${task}, observe }${hint}.`);
      process.exit(1);
    }
    if (message.type === "observe") await agent?.observe?.(message.event);
    else {
      const answer = await (message.type === "write" ? agent?.write?.(message) : agent?.choose?.(message));
      process.stdout.write(`${JSON.stringify(answer ?? null)}\n`);
    }
  }
}
