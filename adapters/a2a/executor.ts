import { randomUUID } from "node:crypto";
import { Artifact, Message, Task, TaskState } from "@a2a-js/sdk";
import {
  AgentEvent,
  type AgentExecutor,
  type ExecutionEventBus,
  type RequestContext,
  resolveUserScope,
} from "@a2a-js/sdk/server";
import { z } from "zod";
import type { Log } from "../../src/log/log.ts";
import type { Progress } from "../../src/specialists/contract.ts";
import { Relay } from "../../src/specialists/relay.ts";
import { digest } from "../../src/store/keys.ts";
import { agentWords } from "../../src/wording/agents.ts";
import { languageOf } from "../../src/wording/language-of.ts";
import { TooManyCalls } from "../skills/limits.ts";
import { describeProgress } from "../skills/progress.ts";
import type { Ear } from "../skills/sentences.ts";
import { type Answer, callerOf, Fields, type Skill } from "../skills/skill.ts";
import { gather, Pending } from "./dialogue.ts";

/** The task's metadata, which only the agent writes. */
const Memory = Relay.extend({ pending: Pending.optional() });
type Memory = z.infer<typeof Memory>;

const partsOf = (text: string, data?: object) => [
  { text, mediaType: "text/plain" },
  ...(data ? [{ data, mediaType: "application/json" }] : []),
];

function contentOf({ parts }: Message) {
  const texts = parts.flatMap(({ content }) => (content?.$case === "text" ? content.value : []));
  const data = parts.flatMap(({ content }) => (content?.$case === "data" ? [content.value] : []));
  return { text: texts.join("\n").trim(), data: Fields.safeParse(data[0]).data };
}

/** The ways in which one run of a task speaks. */
function voiceOf({ taskId, contextId, task }: RequestContext, bus: ExecutionEventBus, ear: Ear) {
  const ids = { taskId, contextId };
  const status = (state: TaskState, said?: object) => ({
    state,
    timestamp: ear.clock().toISOString(),
    message: said && Message.fromJSON({ ...ids, messageId: randomUUID(), role: "ROLE_AGENT", ...said }),
  });
  const update = (state: TaskState, said?: object, metadata?: Memory) =>
    bus.publish(AgentEvent.statusUpdate({ ...ids, status: status(state, said), metadata }));
  const end = (state: TaskState, text: string, answer?: Answer, memory?: Memory) =>
    update(state, { parts: partsOf(text, answer) }, { pending: undefined, ...memory });
  return {
    end,
    begin() {
      const opened = task ?? Task.fromJSON({ id: taskId, contextId });
      bus.publish(AgentEvent.task({ ...opened, status: status(TaskState.TASK_STATE_WORKING) }));
    },
    progress: (progress: Progress) =>
      update(TaskState.TASK_STATE_WORKING, { parts: partsOf(describeProgress(progress)), metadata: { progress } }),
    complete(name: string, text: string, answer: Answer) {
      const artifact = Artifact.fromJSON({ artifactId: "answer", name, parts: partsOf(text, answer) });
      bus.publish(AgentEvent.artifactUpdate({ ...ids, artifact, append: false, lastChunk: true, metadata: undefined }));
      end(TaskState.TASK_STATE_COMPLETED, text);
    },
    cancel: () => update(TaskState.TASK_STATE_CANCELED),
  };
}

export function createExecutor(skill: Skill, ear: Ear, log: Log): AgentExecutor {
  const cancellers = new Map<string, () => void>();

  async function respond(request: RequestContext, voice: ReturnType<typeof voiceOf>, signal: AbortSignal) {
    const { userMessage, task, context } = request;
    const { text, data } = contentOf(userMessage);
    const relay = Relay.safeParse(userMessage.metadata ?? {});
    if (!relay.success)
      return voice.end(TaskState.TASK_STATE_REJECTED, agentWords.en.invalid(z.prettifyError(relay.error)));
    const before = Memory.parse(task?.metadata ?? {});
    const onBehalfOf = relay.data.onBehalfOf ?? before.onBehalfOf;
    const language = relay.data.language ?? before.language ?? languageOf(text) ?? "en";
    const ask = (words: string, answer: Answer, input: Fields) => {
      const memory = { language, onBehalfOf, pending: { input, asks: answer.asks } };
      voice.end(TaskState.TASK_STATE_INPUT_REQUIRED, words, answer, memory);
    };

    const gathered = gather(skill, ear, before.pending ?? { input: {} }, { text, data, language });
    if (gathered.question) return ask(skill.tell(gathered.question, language), gathered.question, gathered.input);

    const caller = callerOf(resolveUserScope(context), onBehalfOf);
    // A message that is sent again is the same call, so a retried confirmation gets the same booking.
    const id = digest(caller, skill.name, userMessage.messageId, JSON.stringify(gathered.parsed));
    const answer = await skill.run(gathered.parsed, { id, caller, language, signal, progress: voice.progress });
    signal.throwIfAborted();
    const words = skill.tell(answer, language);
    const toConfirm = skill.awaitsConsent(answer);
    if (toConfirm) ask(`${words}\n${agentWords[language].confirm}`, answer, toConfirm);
    else if (answer.status === "needs_input") ask(words, answer, gathered.input);
    else if (answer.status === "error") voice.end(TaskState.TASK_STATE_FAILED, words, answer);
    else voice.complete(skill.name, words, answer);
  }

  return {
    async execute(request, bus) {
      const voice = voiceOf(request, bus, ear);
      const cancelled = new AbortController();
      // An order under way may already have booked, so it runs to its end and says so.
      if (!skill.changesThings) {
        cancellers.set(request.taskId, () => {
          cancelled.abort();
          voice.cancel();
        });
      }
      voice.begin();
      try {
        await respond(request, voice, cancelled.signal);
      } catch (err) {
        if (cancelled.signal.aborted) return;
        if (err instanceof TooManyCalls) return voice.end(TaskState.TASK_STATE_REJECTED, err.message);
        log.error({ err, skill: skill.name }, "An A2A task failed");
        voice.end(TaskState.TASK_STATE_FAILED, agentWords.en.failed);
      } finally {
        cancellers.delete(request.taskId);
      }
    },
    cancelTask: async (taskId) => cancellers.get(taskId)?.(),
  };
}
