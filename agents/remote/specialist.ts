import { z } from "zod";
import { describeError } from "../../src/log/scrub.ts";
import type { Call, Contract, Specialist } from "../../src/specialists/contract.ts";
import { ON_BEHALF_OF } from "../../src/specialists/relay.ts";
import { digest } from "../../src/store/keys.ts";
import type { RemoteAgent } from "./client.ts";

interface Remote {
  address: string;
  token: string | undefined;
  /** It keeps something for each user, so it must be able to tell them apart under our one token. */
  personal?: boolean;
}

/** An A2A agent behind a contract, so that nothing else can tell it from Caravan's own specialist. */
export function remoteSpecialist<Input, Output>(
  terms: Contract<Input, Output>,
  { address, token, personal }: Remote,
): Specialist<Input, Output> {
  let connection: Promise<RemoteAgent> | undefined;

  async function connect(): Promise<RemoteAgent> {
    const { connectToAgent } = await import("./client.ts");
    const agent = await connectToAgent(address, token);
    const { skills, capabilities } = agent.card;
    if (!skills?.some(({ id }) => id === terms.name)) throw new Error(`Its card has no skill "${terms.name}".`);
    if (personal && !capabilities?.extensions?.some(({ uri }) => uri === ON_BEHALF_OF))
      throw new Error(`Its card lacks the extension ${ON_BEHALF_OF}, so all users would share their bookings.`);
    return agent;
  }

  async function ask(input: Input, { id, caller, language, signal }: Call): Promise<Output> {
    connection ??= connect();
    const agent = await connection;
    const onBehalfOf = caller
      .split("/")
      .map((name) => digest(name))
      .join("/");
    const messageId = digest(id, JSON.stringify(input));
    const data = await agent.send(messageId, input, { language, onBehalfOf }, signal);
    const answer = terms.output.safeParse(data);
    if (!answer.success) throw new Error(`Its reply breaks the contract. ${z.prettifyError(answer.error)}`);
    return answer.data;
  }

  return {
    ...terms,
    run: (input, call) =>
      ask(input, call).catch((error) => {
        connection = undefined;
        call.signal.throwIfAborted();
        throw new Error(`The remote agent for ${terms.name} failed: ${describeError(error)}`);
      }),
  };
}
