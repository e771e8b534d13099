// moto, and the one call that it lacks. RedriveExecution is played as AWS documents it: the execution goes on, under
// its own name, from the state that it entered and did not leave, with that state's input.
import { json } from "node:stream/consumers";
import { GetExecutionHistoryCommand, StartExecutionCommand } from "@aws-sdk/client-sfn";
import { startServer } from "../http-server.ts";

/** `remake(changes)` replaces moto's state machine by one whose definition has those changes. */
export function withRedrive(moto, sfn, remake) {
  const redrives = new Map();

  async function redrive({ executionArn }) {
    const { events } = await sfn.send(new GetExecutionHistoryCommand({ executionArn }));
    const { name: StartAt, input } = events.findLast(({ type }) =>
      type.endsWith("StateEntered"),
    ).stateEnteredEventDetails;
    await remake({ StartAt });
    const [, machine, name] = /^(.*):(.*)$/.exec(executionArn);
    const stateMachineArn = machine.replace(":execution:", ":stateMachine:");
    await sfn.send(new StartExecutionCommand({ stateMachineArn, name, input }));
    redrives.set(executionArn, (redrives.get(executionArn) ?? 0) + 1);
    return { status: 200, body: { redriveDate: 0 } };
  }

  async function pass(operation, input, { host, connection, "content-length": length, ...headers }) {
    const answer = await fetch(moto, { method: "POST", headers, body: JSON.stringify(input) });
    const body = await answer.json();
    if (operation === "DescribeExecution" && answer.ok)
      body.redriveCount = redrives.get(input.executionArn) ?? 0;
    return { status: answer.status, body };
  }

  return {
    forget: () => redrives.clear(),
    /** The address for one caller. `note` hears of each call once it has been answered. */
    async endpoint(note) {
      const proxy = await startServer(async (request, response) => {
        const input = await json(request);
        const operation = request.headers["x-amz-target"].split(".")[1];
        const { status, body } = await (operation === "RedriveExecution"
          ? redrive(input)
          : pass(operation, input, request.headers));
        const resource = input.stateMachineArn ?? input.executionArn ?? input.resourceArn ?? "*";
        note({ operation, action: `states:${operation}`, resource });
        response.writeHead(status).end(JSON.stringify(body));
      });
      return proxy.origin;
    },
  };
}
