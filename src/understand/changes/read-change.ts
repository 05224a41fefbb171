import { fold } from "../../world/fold.ts";
import { KINDS } from "../../world/kinds.ts";
import { read } from "../read.ts";
import type { Intent } from "../reading.ts";
import { endsLikeAPlace, isName } from "../rules/names.ts";
import { re } from "../rules/scan.ts";
import { SERIOUS, shortened, substance } from "../rules/unread.ts";
import { takenTogether } from "./context.ts";
import { DAY_RULES } from "./day-rules.ts";
import { Edit, type Question, type Revision, type When } from "./edit.ts";
import { momentIn, nameIn, stopIn } from "./mentions.ts";
import { readPasted } from "./pasted.ts";
import { bare, clausesOf, match, NAMED, type Phrase, phraseOf, type Setting, sentencesOf } from "./phrase.ts";
import { keep, PLACING_RULES } from "./placing-rules.ts";
import { questionIn } from "./questions.ts";
import { REMOVING_RULES } from "./removing-rules.ts";
import { TRIP_RULES } from "./trip-rules.ts";
import { readRest } from "./wishes.ts";

const MOST_CLAUSES = 40;
const LONGEST_CLAUSE = 240;
const MOST_UNREAD = 5;
/** A message this long explains itself, and much of it is no request. */
const WORDY_LENGTH = 110;
const TERSE_LENGTH = 30;

const [order, pin, linger, move, stay, add] = PLACING_RULES;
const STOP_RULES = [pin, linger, move, ...REMOVING_RULES, stay, add];

const NEW_TRIP = re`\b(?:plan (?:me |us )?an? (?:[\w-]+ ){0,3}(?:trip|holiday|weekend|week|getaway|break)|(?:another|new|different|go on a) (?:trip|holiday)|new plan|start (?:over|again))\b|新的?行程|再规划|重新规划一|另一趟`;
const ASKS = re`^(?:and |also |so )?(?:what|when|where|why|who|which|how|is|are|does|do (?=we|i|you)|did|will|should|any)\b|[吗呢]\W*$|什么|怎么|哪|几点|多少|有没有`;
const ASKS_POLITELY = re`^(?:(?:is|are) there|any)\b.*\b(?:cheaper|similar|alternative|else)|^(?:能|可)`;
/** Asks that all else stay as it is, or spells out what follows from a change. Both happen anyway. */
const GOES_WITHOUT_SAYING = re`\b(?:keep\w*|maintain|stick with|preserv\w+)\b.*\b(?:earlier|previous|other|original|same|unchanged|else|rest)\b|
  \b(?:update|adjust|recalculate|rebuild|re-?plan|rearrange|reschedule|reshuffle)\b|^(?:we|i) can\b|\bchang\w+ my mind\b|^on second thought|其[他它余].{0,4}不变`;
/** Gives a reason or a fact. */
const REPORTS = re`^(?:i|we)(?:'ve| have)? (?:just |been )?(?:notic|saw|read|check|heard|look|found)|^(?:it )?(?:looks like|seems)|
  ^(?:it|this|that|there|they|the (?:forecast|map|sun|weather|temperature|average))\b|^(?:located|which|one more thing)|\b(?:says|shows)\b|^听说|^据说`;
const SUPPOSES = re`^if (?:you(?! can| could)|any|there)\b`;
const WANTS = re`^(?:please|can|could|make|tell|don'?t|do not|avoid|leave|keep|build|schedule|find|get|book|give|rent|arrange|use|take|pick|let'?s|skip|no)\b|\b(?:want|need|'d like|must|can'?t|prefer|rather)\b|[想要别请帮]|不吃`;
const DENIES_A_CHANGE = re`\b(?:don'?t|do not|never|can'?t|cannot|no need to|not)(?: want to| wanna)? (?:miss|skip|drop|remove|move|touch|swap|replace|change|extend|shorten|cancel|postpone)\b|
  (?:不要|别(?!的)|不想|不用|不能)(?:把.{1,20}?)?(?:去掉|删|挪|换|改|移|动|错过|多玩|少玩|推迟|提前|取消)`;
const ORDERS_STOPS = re`${NAMED} (?:before|after) (?:the )?${NAMED}|先去.+再去`;
const TIME_SPAN = re`\bbetween \d|\d\d ?- ?\d\d?:\d\d|\d to \d\d? window`;
const FRAGMENT = [
  re`^(?:ok,? )?(?:and|what about|how about) (?<words>.{1,40}?)[?.! ]*$`,
  re`^那?(?<words>.{1,20})呢[?。! ]*$`,
];
const CHAT: Intent[] = ["plan", "greeting", "thanks", "help", "out_of_scope"];

interface ChangeReading extends Required<Revision> {
  /** Parts that are for a specialist. */
  lookUps: { text: string; intent: Intent }[];
}

/** A message as far as it has been read. */
interface Progress extends ChangeReading {
  whole: Phrase;
  setting: Setting;
  /** A moment that a clause of its own gave, as in "For lunch on day 2, …". */
  context: When;
  clauses: number;
  /** The place that the clause before spoke of without asking anything, which "it" then means. */
  mentioned?: string;
}

const isWordy = ({ whole }: Progress) => whole.text.length > WORDY_LENGTH;

/** Among many words, a verb such as "add" or "skip" is often followed by no place at all. */
function namesPlaces(edit: Edit): boolean {
  const names = ["name" in edit && edit.name, "stop" in edit && edit.stop.name].flatMap((name) => name || []);
  const isKind = (name: string) => KINDS.some(({ said }) => said.exec(name)?.[0] === name);
  return names.every(
    (name) =>
      /^\p{Lu}|[^ -~]/u.test(name) || endsLikeAPlace(name) || isKind(name) || (!/[ -]/.test(name) && isName(name)),
  );
}

/** A change that is refused, or an order of stops that no rule read, must not be taken for the change that its words resemble. */
const isUntouchable = ({ text }: Phrase) => DENIES_A_CHANGE.test(text) || ORDERS_STOPS.test(text);

function editsIn(clause: Phrase, progress: Progress): Edit[] | undefined {
  if (DENIES_A_CHANGE.test(clause.text)) return keep(clause, progress.setting);
  const ordered = order(clause, progress.setting);
  if (ordered?.every(namesPlaces) || ORDERS_STOPS.test(clause.text)) return ordered;
  const isPlain = !isWordy(progress) || clause.text.includes(NAMED) || clause.text.length < TERSE_LENGTH;
  for (const rule of [...TRIP_RULES, ...DAY_RULES, ...(TIME_SPAN.test(clause.text) ? [] : STOP_RULES)]) {
    const edits = rule(clause, progress.setting);
    if (edits?.every((edit) => Edit.safeParse(edit).success && (isPlain || namesPlaces(edit)))) return edits;
  }
  return undefined;
}

const SUBJECTS = [
  re`(?<name>${NAMED}+)`,
  re`\b(?:like|enjoy|hate|about|into|of) (?<name>the [a-z' -]{3,30})$`,
  re`^(?<name>the [a-z' -]{3,30}?) (?:is|looks|sounds|seems)`,
];

const ofMentioned = (edit: Edit, name: string | undefined): Edit =>
  name && "stop" in edit && Object.keys(edit.stop).length === 0 ? { ...edit, stop: { name } } : edit;

/** The specialist that a clause is for. "Trains to Nara?" is a look-up, and "by train" a wish. */
function errandIn(typed: Phrase, { whole, setting }: Progress): Intent | undefined {
  const isTerse =
    typed.text.length < 50 &&
    whole.text.length <= WORDY_LENGTH &&
    !/\b(?:by|prefer|instead|no|take|our|we'?re|flying (?:in |out )?(?:from|of))\b|[坐改不]/.test(typed.text);
  if (!ASKS.test(typed.text) && !isTerse) return undefined;
  return read(typed.shown, setting).intents.find((intent) => !CHAT.includes(intent));
}

/** Takes a sentence's questions, edits and look-ups, and returns the clauses that may hold other wishes. */
function readClauses(sentence: Phrase, progress: Progress): Phrase[] {
  const { setting } = progress;
  let isReason = false;
  return clausesOf(sentence).filter((typed) => {
    const clause = bare(typed);
    if (++progress.clauses > MOST_CLAUSES || clause.text.length > LONGEST_CLAUSE) {
      progress.unread.push(shortened(typed.shown));
      return false;
    }
    const question: Question | undefined = questionIn(clause, setting);
    const isOpenQuestion = ASKS.test(clause.text) && !ASKS_POLITELY.test(typed.text);
    const edits = question || isOpenQuestion ? undefined : editsIn(clause, progress);
    progress.questions.push(...(question ? [question] : []));
    progress.edits.push(...(edits ?? []).map((edit) => ofMentioned(edit, progress.mentioned)));
    const subject = edits || question ? undefined : match(clause, ...SUBJECTS)?.name;
    progress.mentioned = edits || question ? undefined : (subject && nameIn(subject)) || progress.mentioned;
    if (question || edits || !clause.text) return false;

    if (TIME_SPAN.test(clause.text) && WANTS.test(typed.text)) progress.unread.push(shortened(typed.shown));
    if (isUntouchable(clause)) {
      if (!DENIES_A_CHANGE.test(clause.text)) progress.unread.push(shortened(typed.shown));
      return false;
    }
    const intent = GOES_WITHOUT_SAYING.test(clause.text) ? undefined : errandIn(typed, progress);
    if (intent) progress.lookUps.push({ text: typed.shown, intent });
    else if (isOpenQuestion && !isWordy(progress) && substance(clause.text) > 0)
      progress.unread.push(shortened(typed.shown));
    const { when } = momentIn(clause, setting);
    const isInTrip = when.day !== undefined && when.day >= 1 && when.day <= setting.days;
    if (isInTrip && !isOpenQuestion && !/ticket|book|票/.test(clause.text))
      progress.context = { ...when, ...progress.context };
    isReason = isWordy(progress) && (REPORTS.test(clause.text) || (isReason && !WANTS.test(typed.text)));
    const isIdle = isReason || GOES_WITHOUT_SAYING.test(clause.text);
    return !intent && !isOpenQuestion && (!isIdle || SERIOUS.test(clause.text));
  });
}

/** The last question again, of the day or the stop that a fragment such as "and day 3?" names. */
export function readFragment(message: string, last: Question, setting: Setting): Question | undefined {
  const { words } = match(phraseOf(message, setting.names), ...FRAGMENT) ?? {};
  if (!words) return undefined;
  const stop = stopIn(words, setting);
  const { name, ...when } = stop;
  if (name) return last.stop && words.text.includes(NAMED) ? { ...last, stop, from: undefined } : undefined;
  if (Object.keys(when).length === 0) return undefined;
  return last.about === "cost" ? { about: "cost", stop } : { ...last, when: { ...last.when, ...when }, now: undefined };
}

/** Reads a message as changes to a trip and questions about it. Undefined where it is neither, such as a new trip. */
export function readChange(message: string, setting: Setting): ChangeReading | undefined {
  const whole = phraseOf(message, setting.names);
  if (NEW_TRIP.test(whole.text) || /\bremind|提醒/.test(whole.text)) return undefined;
  const booked = readPasted(message, setting);
  if (booked)
    return { edits: booked, questions: [], unread: booked.length > 0 ? [] : [shortened(message)], lookUps: [] };
  const progress: Progress = {
    whole,
    setting,
    edits: [],
    questions: [],
    unread: [],
    lookUps: [],
    context: {},
    clauses: 0,
  };

  for (const [at, sentence] of sentencesOf(whole).entries()) {
    const left = SUPPOSES.test(sentence.text) ? [] : readClauses(sentence, progress);
    if (left.length === 0) continue;
    const rest = readRest(left.map(({ shown }) => shown).join(", "), setting, whole.text);
    const isElsewhere = rest.cities.some((city) => !setting.cities.includes(city));
    const isBooking = rest.edits.some(
      (edit) => edit.type === "hotel" || "booked" in edit || (edit.type === "wishes" && edit.wishes.pins),
    );
    const opens =
      at === 0 && !(isWordy(progress) && progress.edits.length > 0) && sentence.text.startsWith(left[0]?.text ?? "");
    if (
      rest.cities.length > 0 &&
      (isElsewhere ? rest.isWhole || (opens && !isBooking) : rest.isWhole && opens && !isBooking)
    )
      return undefined;
    progress.edits.push(...rest.edits);
    const isMissed = ({ text }: Phrase) =>
      (WANTS.test(text) ||
        (text.includes(NAMED) && !/\b(?:is|looks|sounds|seems|won't)\b/.test(text)) ||
        isElsewhere) &&
      substance(text) > 0;
    const missed = left.filter(isMissed).map(({ shown }) => shortened(shown));
    progress.unread.push(...(rest.edits.length > 0 || rest.unread.length > 0 ? rest.unread : missed));
  }

  const edits = takenTogether(progress.edits, progress.context, whole.text).filter(
    // Without a day, a wordy message only mentions the indoors.
    (edit) => edit.type !== "indoors" || edit.day || !isWordy(progress),
  );
  const { questions, unread, lookUps } = progress;
  // "And tomorrow?" goes on from what was last said, and moves no dates.
  const onlyWishes = edits.every(({ type }) => type === "wishes");
  if (questions.length === 0 && (edits.length === 0 || (onlyWishes && FRAGMENT.some((form) => form.test(whole.text)))))
    return undefined;
  return {
    edits,
    questions,
    unread: [...new Set(unread)].slice(0, MOST_UNREAD),
    // "It will rain on day 2, keep us indoors" asks for no forecast.
    lookUps: lookUps.filter(({ text }) => ASKS.test(fold(text)) || !edits.some(({ type }) => type === "indoors")),
  };
}
