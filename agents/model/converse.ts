import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { AIMessage, createAgent, createMiddleware, SystemMessage, ToolMessage, tool } from "langchain";
import { wholeAllowance } from "./allowance.ts";
import { newestThatFit, type Said, tokensInMessages } from "./history.ts";
import { isCutOff, textOf } from "./reply.ts";
import { type Asker, type Connection, chatSettings, requestReply } from "./request.ts";
import { fitted, promptRoom, tokensIn } from "./tokens.ts";
import { offer, type Tool } from "./tool.ts";

export interface Exchange {
  /** With the tools, the prefix that a provider may cache. */
  instructions: string;
  /** Oldest first. The oldest are left out where the context is too small. */
  messages: Said[];
  tools: Tool[];
  /** Hears all of the current reply's text so far. */
  onText?(soFar: string): void;
}

export interface Answer {
  /** Of the last reply. */
  text: string;
  /** The valid calls of tools without `run`, in order. None is from a reply in which some call was faulty. */
  calls: { name: string; input: unknown }[];
}

const ANSWER_TOKENS = 1000;
const FAULT_TOKENS = 400;
/** The share of the context for one reply's look-ups. */
const RESULTS_SHARE = 1 / 6;

const TOLD = {
  taken: "Taken. Do not send this call again.",
  noneTaken: "None of the calls in your last reply was taken. Send them all again, with the faults mended.",
  lastReply: "Your next reply is the last: answer, and look nothing more up.",
  unknown: "There is no such tool.",
  unreadable: "The arguments are not a JSON object.",
  cutOff: "Your reply was cut off, so be brief.",
  failed: "The tool failed.",
};

/** Every call of a reply, with an id of its own, and what is wrong with it as the provider's library saw it. */
function callsIn(reply: AIMessage) {
  // Some servers send no text at all for no arguments.
  const unread = (reply.invalid_tool_calls ?? []).map(({ id, name = "", args }) => ({
    ...{ id, name, args: {} },
    fault: args?.trim() ? TOLD.unreadable : undefined,
  }));
  const all = [...(reply.tool_calls ?? []).map((call) => ({ ...call, fault: undefined })), ...unread];
  return all.map(({ id, name, args, fault }, at) => ({
    id: id && all.findIndex((other) => other.id === id) === at ? id : randomUUID(),
    name,
    args: args ?? {},
    // LangChain completes arguments that were cut off, and a 1 may have been going to be 12.
    fault: isCutOff(reply) ? TOLD.cutOff : fault,
  }));
}

/** LangChain's agent, with one middleware that fits the prompt, meters each call, and judges a reply's calls together. */
export async function converse(connection: Connection, exchange: Exchange, asker: Asker): Promise<Answer | undefined> {
  const { config, log, server } = connection;
  const provider = await server.load();
  const offers = exchange.tools.map(offer);
  const definitions = offers.map(({ definition }) => definition);
  const prefixTokens = tokensIn(exchange.instructions + JSON.stringify(definitions));
  const allowance = wholeAllowance(config);
  const taken: Answer["calls"] = [];
  /** What each call of the latest reply is told, by its id. */
  const results = new Map<string | undefined, () => Promise<string> | string>();
  let answer: Answer | undefined;

  function giveUp(why: string): undefined {
    log.warn({ model: server.model, why }, "The model gave no usable reply");
  }

  async function lookUp(called: Tool, input: unknown, tokens: number): Promise<string> {
    try {
      return fitted((await called.run?.(input)) || "Nothing.", tokens);
    } catch (err) {
      asker.signal.throwIfAborted();
      log.warn({ err, tool: called.name }, "A model's tool failed");
      return TOLD.failed;
    }
  }

  /** Takes a reply's calls, all or none. Returns the reply for the loop to go on with, or undefined to end it. */
  function judge(reply: AIMessage): AIMessage | undefined {
    const calls = callsIn(reply).map(({ fault, ...call }) => {
      const offered = offers.find(({ tool }) => tool.name === call.name);
      const read = fault ? { fault } : (offered?.read(call.args) ?? { fault: TOLD.unknown });
      return { call, tool: offered?.tool, input: undefined, fault: undefined, ...read };
    });
    const isFaulty = calls.some(({ fault }) => fault !== undefined);
    const lookUps = calls.filter(({ tool }) => tool?.run);
    if (!isFaulty) {
      const answers = calls.filter(({ tool }) => !tool?.run).map(({ call, input }) => ({ name: call.name, input }));
      // A model may repeat a call that was taken beside a look-up.
      taken.push(...answers.filter((call) => !taken.some((earlier) => isDeepStrictEqual(earlier, call))));
    }
    if (!isFaulty && lookUps.length === 0) {
      if (isCutOff(reply)) return giveUp("It ran out of tokens");
      if (!textOf(reply) && taken.length === 0) return giveUp("Its answer was empty");
      answer = { text: textOf(reply), calls: taken };
      return undefined;
    }
    if (allowance.calls === 0) return giveUp(calls.find(({ fault }) => fault)?.fault ?? "It kept looking things up");

    const share = Math.floor((config.MODEL_CONTEXT_TOKENS * RESULTS_SHARE) / lookUps.length);
    for (const { call, tool, input, fault } of calls) {
      results.set(call.id, () => {
        if (isFaulty) return `${fitted(fault ?? "This call has no fault.", FAULT_TOKENS)}\n${TOLD.noneTaken}`;
        return tool?.run ? lookUp(tool, input, share) : TOLD.taken;
      });
    }
    // Thought signatures and reasoning are in these. The id is left out, since some servers give every reply the same.
    const { content, additional_kwargs, response_metadata } = reply;
    return new AIMessage({ content, additional_kwargs, response_metadata, tool_calls: calls.map(({ call }) => call) });
  }

  const middleware = createMiddleware({
    name: "caravan",
    async wrapModelCall(request, handler) {
      const loop = request.messages;
      const room = promptRoom(config, ANSWER_TOKENS) - prefixTokens - tokensInMessages(loop);
      const history = newestThatFit(exchange.messages, room);
      if (!history) {
        giveUp(`MODEL_CONTEXT_TOKENS is too small for the instructions and tools (${prefixTokens}) and one message`);
        return new AIMessage("");
      }
      const messages = [...history, ...loop];
      const reply = await requestReply(
        connection,
        {
          promptTokens: prefixTokens + tokensInMessages(messages),
          maxTokens: ANSWER_TOKENS,
          allowance,
          onText: exchange.onText,
          send: async (model) => handler({ ...request, model, messages }),
        },
        asker,
      );
      return (reply && judge(reply)) ?? new AIMessage("");
    },
    async wrapToolCall({ toolCall: { id = "", name } }) {
      const result = await results.get(id)?.();
      const content = allowance.calls === 1 ? `${result}\n${TOLD.lastReply}` : `${result}`;
      return new ToolMessage({ tool_call_id: id, name, content });
    },
  });

  const agent = createAgent({
    model: provider.chat(chatSettings(connection, ANSWER_TOKENS, asker.signal)),
    systemPrompt: provider.cached?.(exchange.instructions) ?? new SystemMessage(exchange.instructions),
    // The middleware answers every call.
    tools: definitions.map((definition) => tool(() => "", definition)),
    middleware: [middleware],
    // Inside another graph, it would otherwise be saved with that graph's state.
    checkpointer: false,
  });
  try {
    // The state holds the loop's own messages. The history is fitted in front of them at each call.
    await agent.invoke({ messages: [] }, { signal: asker.signal });
  } catch (err) {
    asker.signal.throwIfAborted();
    log.error({ err }, "The model's tool loop failed");
  }
  return answer;
}
