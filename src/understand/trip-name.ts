import type { ActionOf } from "../actions/action.ts";
import { without } from "../fields.ts";

// A name may be any words at all, so it is taken by the words around it and never classified.

const ASKING = "(?:(?:please|can you|could you|can we|let'?s|i want to|i'd like to) )*";
const THIS_TRIP = "(?:this|the|my|our) (?:trip|plan|itinerary)";
const THIS_TRIP_ZH = "(?:这[个趟次]|我们?的|当前)?(?:行程|旅行|旅程)";

const FORMS = [
  `(?:call|name|rename|title) ${THIS_TRIP}(?::| to| as)? (?<name>.+)`,
  "(?:name|rename) (?:it|this)(?::| to| as)? (?!trip$)(?<name>.+)",
  `(?:change|set) (?:the (?:trip(?:'s)? )?name|the name of ${THIS_TRIP}) to (?<name>.+)`,
  `(?:name|rename)(?: it| ${THIS_TRIP}| this)|rename`,
  "rename (?:the |my |our )?(?<which>.+?)(?: trip)? (?:to|as) (?<name>.+)",
]
  .map((form) => `${ASKING}(?:${form})`)
  .concat(
    `(?:请|帮我)*[把给]?(?:${THIS_TRIP_ZH}|它)?的?(?:改名|重命名|命名|[起取]个?名字?|名字改)(?:[为成叫]做?|[:：])(?<name>.+?)吧?`,
    `${THIS_TRIP_ZH}就?叫做?(?!什么|啥|车|个车)(?<name>.+?)吧?`,
    `(?:请|帮我)*[把给](?<which>.+?)(?:那[个趟]|的)?(?:行程)?(?:改名|重命名|命名)[为成叫](?<name>.+?)吧?`,
    `给?(?:${THIS_TRIP_ZH})?(?:改个?名字?|重命名|起个名字?)`,
  )
  .map((form) => new RegExp(`^(?:${form})[.!?。！]?$`, "i"));

/** "Call this trip Honeymoon", 把行程改名为蜜月. */
export function renamingIn(text: string): ActionOf<"rename"> | undefined {
  const found = text.length <= 200 ? FORMS.map((form) => form.exec(text)).find(Boolean) : undefined;
  const [name, which] = [found?.groups?.name, found?.groups?.which].map((words) =>
    words?.replace(/[.!?。！]$/, "").replace(/^\s*["“「'](.*)["”」']$/, "$1"),
  );
  return found ? without({ type: "rename", name, which }) : undefined;
}
