import { read } from "../read.ts";
import type { Intent } from "../reading.ts";
import { re } from "../rules/scan.ts";
import { shortened, substance } from "../rules/unread.ts";
import { DAY_RULES } from "./day-rules.ts";
import { Edit, type Question, type Revision, type StopRef, type When } from "./edit.ts";
import { momentIn } from "./mentions.ts";
import { bare, clausesOf, NAMED, type Phrase, phraseOf, type Setting, sentencesOf } from "./phrase.ts";
import { questionIn } from "./questions.ts";
import { STOP_RULES } from "./stop-rules.ts";
import { TRIP_RULES } from "./trip-rules.ts";
import { readRest } from "./wishes.ts";

const MOST_CLAUSES = 40;
const LONGEST_CLAUSE = 240;
const RULES = [...TRIP_RULES, ...DAY_RULES, ...STOP_RULES];

const NEW_TRIP = re`\b(?:plan (?:me |us )?an? (?!visit)|(?:another|new|different|second) (?:trip|plan|holiday)\b|start (?:over|again))|新的?行程|再规划|重新规划一|另一趟`;
const ASKS = re`^(?:and |also |so )?(?:what|when|where|why|who|which|how|is|are|does|do (?!not)|did|will|should|any)\b|[吗呢]\W*$|什么|怎么|哪|几点|多少|有没有`;
/** Asks that all else stay as it is, or spells out what follows from a change. Both happen anyway. */
const GOES_WITHOUT_SAYING = re`\b(?:keep\w*|maintain|stick with|preserv\w+)\b.*\b(?:earlier|previous|other|original|same|unchanged|else|rest)\b|
  \b(?:update|adjust|recalculate)\b.*\b(?:tickets?|rooms?|seats|transport\w*)\b|^(?:we|i) can\b|\bchang\w+ my mind\b|^on second thought|其[他它余].{0,4}不变`;
const WANTS = re`^(?:please|can|could|make|don'?t|do not|avoid|leave|keep|build|schedule|find|get|book|give|rent|arrange)\b|\b(?:want|need|'d like|must|can'?t)\b|[想要别请帮]`;
const EVERY_DAY = re`\b(?:every|each|per|a|all) (?:day|morning|evening)s?\b|\bdaily\b|\bwhole trip\b|每天|整个`;
const CHAT: Intent[] = ["plan", "greeting", "thanks", "help", "out_of_scope"];

export interface ChangeReading extends Revision {
  /** Parts that are for a specialist. */
  lookUps: { text: string; intent: Intent }[];
}

const isIt = (stop: StopRef) => Object.keys(stop).length === 0;

/** Gives "it" the stop that the message named before, and an edit the day that another clause gave. */
function inContext(edits: Edit[], { day, part }: When, everyDay: boolean): Edit[] {
  let last: StopRef | undefined;
  let lastDay = day;
  return edits.map((edit): Edit => {
    if (edit.type === "add") {
      last = edit.name ? { name: edit.name } : last;
      const meal = part === "lunch" || part === "dinner" ? { part } : {};
      return day ? { ...edit, when: { day, ...meal, ...edit.when } } : edit;
    }
    if ("stop" in edit) {
      const stop = isIt(edit.stop) ? (last ?? edit.stop) : edit.stop;
      last = stop;
      return { ...edit, stop: day && !stop.name && !isIt(stop) ? { day, ...stop } : stop };
    }
    if (edit.type !== "start" && edit.type !== "end" && edit.type !== "pace" && edit.type !== "indoors") return edit;
    lastDay = edit.day ?? lastDay;
    return lastDay && !everyDay ? { ...edit, day: lastDay } : edit;
  });
}

const isSame = (one: unknown, other: unknown) => JSON.stringify(one) === JSON.stringify(other);

/** Whether another edit of the message says the same more exactly, as in "start later, not before ten". */
function isOutdone(edit: Edit, other: Edit, otherIsLater: boolean): boolean {
  if (isSame(edit, other)) return !otherIsLater;
  if (edit.type === "drop" && other.type === "swap") return isSame(edit.stop, other.stop);
  if (edit.type === "swap" && !edit.name && (other.type === "swap" || other.type === "move"))
    return isSame(edit.stop, other.stop) && otherIsLater;
  if (edit.type === "swap" && !edit.name && edit.stop.hotel) return other.type === "hotel";
  if (edit.type === "add" && !edit.name) return other.type === "add" && other.name !== undefined;
  if (edit.type === "spend")
    return other.type === "wishes" && ["budget", "stay", "maxMealPerPerson"].some((key) => key in other.wishes);
  if (edit.type !== other.type) return false;
  if (edit.type === "indoors") return !otherIsLater && "day" in other && edit.day === other.day;
  if (!("byMinutes" in edit || (edit.type === "pace" && edit.step))) return false;
  const isExact = "time" in other || "mostSights" in other;
  return edit.day === ("day" in other ? other.day : undefined) && (isExact || !otherIsLater);
}

/** A head count is everyone, whoever else was said to join. */
const comesLast = (edit: Edit) => Number(edit.type === "party" && edit.total !== undefined);

/** "Drop Gion, add Pontocho instead" is one swap. */
function paired(edits: Edit[], text: string): Edit[] {
  const [first, second] = edits;
  const isSwap = edits.length === 2 && /\binstead\b|改去|换成/.test(text);
  return isSwap && first?.type === "drop" && second?.type === "add" && second.name && !second.when
    ? [{ type: "swap", stop: first.stop, name: second.name }]
    : edits;
}

function editsIn(clause: Phrase, setting: Setting): Edit[] | undefined {
  for (const rule of RULES) {
    const edits = rule(clause, setting);
    if (edits?.every((edit) => Edit.safeParse(edit).success)) return edits;
  }
  return undefined;
}

/** Reads a message as changes to a trip and questions about it. Undefined where it is neither, such as a new trip. */
export function readChange(message: string, setting: Setting): ChangeReading | undefined {
  const whole = phraseOf(message, setting.names);
  if (NEW_TRIP.test(whole.text)) return undefined;
  const [edits, questions, unread]: [Edit[], Question[], string[]] = [[], [], []];
  const lookUps: ChangeReading["lookUps"] = [];
  let context: When = {};
  let room = MOST_CLAUSES;

  for (const sentence of sentencesOf(whole)) {
    const left: Phrase[] = [];
    for (const typed of clausesOf(sentence)) {
      const clause = bare(typed);
      if (room-- <= 0 || clause.text.length > LONGEST_CLAUSE) {
        if (room >= -1) unread.push(shortened(typed.shown));
        continue;
      }
      const question = questionIn(clause, setting);
      const isOpenQuestion =
        ASKS.test(clause.text) &&
        !/^(?:is|are) there|^any|^do (?!we|i|you)/.test(clause.text) &&
        !/^(?:能|可)/.test(typed.text);
      const found = question || isOpenQuestion ? undefined : editsIn(clause, setting);
      if (question) questions.push(question);
      else if (found) edits.push(...found);
      else if (clause.text && !GOES_WITHOUT_SAYING.test(clause.text)) {
        const intent = read(typed.shown, setting).intents.find((intent) => !CHAT.includes(intent));
        const isErrand =
          ASKS.test(clause.text) ||
          (clause.text.length < 50 &&
            whole.text.length < 110 &&
            !/\b(?:by|prefer|instead|no|take)\b|[坐改不]/.test(clause.text));
        if (intent && isErrand) lookUps.push({ text: typed.shown, intent });
        else if (!isOpenQuestion) left.push(typed);
        const { when, rest } = momentIn(clause, setting);
        const isInTrip = when.day !== undefined && when.day >= 1 && when.day <= setting.days;
        if (isInTrip && !(intent && ASKS.test(clause.text)) && !/ticket|book|票/.test(rest.text))
          context = { ...when, ...context };
      }
    }
    if (left.length === 0) continue;
    const rest = readRest(left.map(({ shown }) => shown).join(", "), setting);
    const isElsewhere = rest.cities.some((city) => !setting.cities.includes(city));
    const isShort = whole.text.length < 60 || edits.length === 0;
    if (
      rest.cities.length > 0 &&
      (rest.isWhole || isElsewhere) &&
      isShort &&
      sentence.text === sentencesOf(whole)[0]?.text &&
      !/forecast|weather|rain|sun\b|天气/.test(sentence.text)
    ) {
      if (
        !rest.edits.some((edit) => edit.type === "hotel" || (edit.type === "wishes" && edit.wishes.pins)) ||
        (rest.isWhole && isElsewhere)
      )
        return undefined;
    }
    edits.push(...rest.edits);
    const missed = left.filter(
      ({ text }) => (WANTS.test(text) || text.includes(NAMED) || isElsewhere) && substance(text) > 0,
    );
    unread.push(
      ...(rest.edits.length > 0 || rest.unread.length > 0 ? rest.unread : missed.map(({ shown }) => shortened(shown))),
    );
  }

  const placed = paired(inContext(edits, context, EVERY_DAY.test(whole.text)), whole.text);
  const kept = placed.filter(
    (edit, at) => !placed.some((other, place) => place !== at && isOutdone(edit, other, place > at)),
  );
  if (kept.length + questions.length === 0) return undefined;
  return {
    edits: kept.toSorted((a, b) => comesLast(a) - comesLast(b)),
    questions,
    unread: [...new Set(unread)].slice(0, 5),
    // "It will rain on day 2, keep us indoors" asks for no forecast.
    lookUps: lookUps.filter(
      ({ text }) => ASKS.test(text.toLowerCase()) || !kept.some(({ type }) => type === "indoors"),
    ),
  };
}
