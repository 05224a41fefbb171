import { type Pin, Request } from "../../trip/request.ts";
import { daysBetween } from "../../trip/time.ts";
import { cuesIn } from "../rules/cues.ts";
import { stated, takeFacts, takeWishes } from "../rules/facts.ts";
import { re, Scan } from "../rules/scan.ts";
import { takeNeeds } from "../rules/tastes.ts";
import { unreadClauses } from "../rules/unread.ts";
import { readMoney } from "../values.ts";
import type { Edit } from "./edit.ts";
import { readFrom } from "./mentions.ts";
import { NAMED, type Setting } from "./phrase.ts";

const NO_LONGER = re`\b(?:no longer|any ?more|(?:don'?t|do not) need|no need|not|drop|remove|forget)\b|不用|不需要|不再|取消|去掉|不.{2,4}了`;
const DENIAL = new RegExp(`${NO_LONGER.source.replace("不.{2,4}了", "不(?=吃素)")}`, "g");
const PER_HEAD = re`\b(?:per person|a person|each|pp|per head)\b|人均|每人`;
/** The old sum of "from 900 to 700", and a "don't" that denies nothing. */
const MISLEADING =
  /\bfrom \S*\d{3,}(?: [a-z]+)? (?=(?:down |up )?to \S*\d)|从\d{3,}[元块]?(?=[改降提加减])|\bdon't hesitate to /gi;
const REFUSES = re`^(?:please )?(?:don'?t|do not|avoid|skip|no)\b(?!.*\b(?:but|more|want|instead|prefer|add)\b)`;
const STATES_A_TASTE = re`\b(?:more|love|like|into|enjoy|interested|focus\w*|prefer|friendly|for (?:the )?(?:kids|children))\b|喜欢|多|爱|想|适合`;
const ABOUT_DATES = re`\b(?:start|begin|leave|go|going|move|dates?|trip|instead|make it|change|from|until|end|come back|return|postpone)\b|出发|改|换|推迟|提前|回|日期|开始`;

/** Needs that the words take back. */
function liftedIn(text: string): Request {
  if (!NO_LONGER.test(text)) return {};
  const [said, undenied] = [takeNeeds(new Scan(text)), takeNeeds(new Scan(text.replace(DENIAL, " ")))];
  const isTakenBack =
    /any ?more|no longer|drop|remove|forget|取消|去掉|不用|不需要/.test(text) && !/meat|gluten|stairs|肉/.test(text);
  const diet = undenied.diet?.filter((diet) => isTakenBack || !said.diet?.includes(diet));
  return stated({ diet, wheelchair: (undenied.wheelchair && (isTakenBack || !said.wheelchair)) || undefined });
}

/** In a trip that stands, a taste moves many stops, so only one that is plainly meant counts. */
function plainlyMeant(wishes: Request, { text }: Scan, message: string): Request {
  const { include = [], exclude = [], interests, avoid, budget, month } = wishes;
  const kinds = include.filter((wish) => "tag" in wish);
  const refuses = REFUSES.test(text);
  const isForMeals = budget && !/budget|total|预算|总/.test(text) && /\b(?:meals?|lunch|dinner)\b/.test(message);
  const isTaste = !refuses && (STATES_A_TASTE.test(text) || message.length < 30);
  return {
    ...wishes,
    // A kind of food that is said beside a restaurant's name describes it.
    include: refuses || (message.includes(NAMED) && message.length > 60) ? [] : kinds,
    exclude: [...exclude, ...(refuses ? kinds : [])],
    interests: isTaste ? interests?.filter((one) => one !== "food" || !kinds.some(({ kind }) => kind === "food")) : [],
    avoid: avoid?.filter((one) => one !== "food"),
    month: /\bmay (?!instead)[a-z]/.test(text) ? undefined : month,
    ...(isForMeals && { budget: undefined, maxMealPerPerson: budget.amount, currency: budget.currency }),
  };
}

function editOf(pin: Pin, { startDate }: Setting): Edit[] {
  if (pin.type === "hotel") return [{ type: "hotel", name: pin.name, booked: pin.booked }];
  if (pin.type !== "stop") return [];
  const day = pin.date ? daysBetween(startDate, pin.date) + 1 : pin.day;
  return [{ type: "add", name: pin.name, ...stated({ booked: pin.booked, when: stated({ day, time: pin.time }) }) }];
}

interface Rest {
  edits: Edit[];
  unread: string[];
  /** The cities that it names as places to go to. */
  cities: string[];
  /** It gives a length, a date or a word of planning, as the request for a trip does. */
  isWhole: boolean;
}

/** Reads what no rule of change took, by the rules that read a new request. */
export function readRest(text: string, setting: Setting, message: string): Rest {
  const plain = text.replace(MISLEADING, "");
  const scan = new Scan(
    setting.hasDeparture ? plain.replace(/\b(?:train|flight)(?= (?:now )?(?:leaves|departs))/i, "$& home") : plain,
  );
  const cues = cuesIn(scan);
  const isBooking = /ticket|book|reserv|land|arriv|[票订约]|落地/.test(scan.text);
  const facts = takeFacts(scan, cues, readFrom(scan.text, setting, isBooking ? 1 : 3), setting.gazetteer);
  const fields = { ...facts.fields, ...takeWishes(scan, facts) };
  const { destinations = [], cityDays: _, fixedOrder: __, pins = [], ...wishes } = Request.safeParse(fields).data ?? {};
  const lifted = liftedIn(scan.text);
  // A date or a length in passing, such as a booking's, does not move the trip.
  const isBrief = scan.text.length < 40 && !fields.day && !cues.lookUps.length;
  const onlyEnds =
    /^(?:(?:we|i) )?(?:end|finish|come back|return|go home|stay until|leave on)\b|[号日]回/.test(scan.text) &&
    !wishes.endDate;
  const isOfStop = message.includes(NAMED) && !/\b(?:trip|dates|start|leave)\b|出发|日期/.test(scan.text);
  if (
    pins.length > 0 ||
    isOfStop ||
    !(isBrief || (ABOUT_DATES.test(scan.text) && !fields.day && scan.text.length < 120))
  ) {
    for (const key of ["startDate", "endDate", "days", "month"] as const) wishes[key] = undefined;
  } else if (onlyEnds && wishes.startDate) [wishes.startDate, wishes.endDate] = [undefined, wishes.startDate];
  // The trip has a currency already, which a bare number is in.
  if (!readMoney(text)?.currency && (wishes.budget || wishes.stay || wishes.maxMealPerPerson)) {
    wishes.budget &&= { amount: wishes.budget.amount, per: wishes.budget.per };
    wishes.currency = undefined;
  }
  const named = (wishes.include ?? []).flatMap((wish) => ("name" in wish ? [wish] : []));
  const places = named.flatMap(({ kind, name }): Edit[] => {
    if (pins.some((pin) => "name" in pin && pin.name === name)) return [];
    return [{ type: kind === "stay" ? "hotel" : "add", name }];
  });
  const others = stated({
    ...plainlyMeant(wishes, scan, message),
    diet: wishes.diet?.filter((diet) => !lifted.diet?.includes(diet)),
    wheelchair: lifted.wheelchair ? undefined : wishes.wheelchair,

    pins: pins.filter(({ type }) => type !== "stop" && type !== "hotel"),
  });
  const perRoom = wishes.stay?.maxPerPersonNight !== undefined && !PER_HEAD.test(scan.text) && !wishes.adults;
  const isSaid = Object.keys({ ...others, ...lifted }).length > 0;
  const edits: Edit[] = isSaid
    ? [{ type: "wishes", wishes: others, ...stated({ lifted, perRoom: perRoom || undefined }) }]
    : [];
  return {
    edits: [...edits, ...pins.flatMap((pin) => editOf(pin, setting)), ...places],
    unread: Object.keys(lifted).length > 0 ? [] : unreadClauses(scan),
    cities: [...destinations, ...(fields.region ? [fields.region] : []), ...(facts.route.choices ?? [])],
    isWhole: fields.days !== undefined || facts.hasDate || cues.plan,
  };
}
