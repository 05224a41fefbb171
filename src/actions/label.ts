import { nightsText, wishTexts } from "../render/cards/request-text.ts";
import { dotted, routeName } from "../render/describe.ts";
import type { Language } from "../trip/language.ts";
import { nameIn } from "../trip/language.ts";
import type { Place } from "../trip/place.ts";
import type { Request } from "../trip/request.ts";
import { addDays } from "../trip/time.ts";
import type { Trip } from "../trip/trip.ts";
import { actionWords } from "../wording/actions.ts";
import { exportWords } from "../wording/exports.ts";
import { formatDate, formatDuration, formatList, formatMonth } from "../wording/format.ts";
import { guideWords } from "../wording/guide.ts";
import { itineraryWords } from "../wording/itinerary.ts";
import { todayWords } from "../wording/today.ts";
import { wishWords } from "../wording/wishes.ts";
import type { Gazetteer } from "../world/gazetteer/gazetteer.ts";
import { cityCalled } from "../world/gazetteer/gazetteer.ts";
import type { Action } from "./action.ts";
import { requestIn } from "./details.ts";
import type { Edit, When } from "./edit.ts";
import { knownPlaces } from "./edits/holding.ts";
import { phraseOf } from "./fact.ts";
import { dayTripWithId } from "./stop.ts";

/** What gives ids and English names their names in the reader's language. */
export interface Naming {
  language: Language;
  gazetteer: Gazetteer;
  trip?: Trip;
  places: Place[];
}

const sizeOf = (step = 0) => (step < 0 ? "less" : step > 0 ? "more" : "same");

export function called({ language, gazetteer, trip, places }: Naming, idOrName: string | undefined): string {
  if (!idOrName) return actionWords[language].aStop;
  const all = trip ? knownPlaces({ trip, known: places }) : places;
  const named =
    (trip && dayTripWithId(trip, idOrName)) ?? all.find(({ id, name }) => id === idOrName || name === idOrName);
  return named ? nameIn(named, language) : cityCalled(gazetteer, idOrName, language);
}

function momentLabel({ language, trip }: Naming, { day, time, part }: When): string {
  const date = trip && day !== undefined && formatDate(addDays(trip.plan.request.startDate, day - 1), language);
  return [date, time ?? (part && actionWords[language].part[part])].filter(Boolean).join(" ");
}

function wishesLabel(naming: Naming, wishes: Request): string {
  const { language } = naming;
  const words = actionWords[language];
  const { month, currency, interests = [], freeWishes = [] } = wishes;
  const texts = Object.values(wishTexts(wishes, language, (name) => called(naming, name))).flatMap(
    (list) => list ?? [],
  );
  const liked = interests.map(wishWords[language].tag);
  const others = [
    month && formatMonth(month, language),
    liked.length > 0 && words.more(formatList(liked, language)),
    ...freeWishes,
  ];
  return (
    dotted(...new Set(texts), ...others.map((text) => text || undefined)) || (currency ? words.pricesIn(currency) : "")
  );
}

function editLabel(naming: Naming, edit: Edit): string {
  const { language } = naming;
  const words = actionWords[language];
  const name = (idOrName?: string) => called(naming, idOrName);
  const at = (text: string, when: When) => dotted(text, momentLabel(naming, when));
  const span = (minutes: number) => formatDuration(Math.abs(minutes), language);
  const way = (by?: number) => (by ? words[by < 0 ? "earlier" : "later"] : undefined);
  switch (edit.type) {
    case "add":
      return at(words[edit.booked ? "booked" : "add"](name(edit.place)), edit);
    case "swap":
      return words.swap(name(edit.stop), edit.place && name(edit.place));
    case "move":
      return dotted(at(words.move(name(edit.stop)), edit), way(edit.byMinutes ?? edit.byDays));
    case "order":
      return words.order(name(edit.stop), edit.before && name(edit.before));
    case "linger":
      return edit.minutes
        ? dotted(name(edit.stop), span(edit.minutes))
        : words.linger(name(edit.stop), (edit.byMinutes ?? 0) < 0);
    case "hotel":
      return edit.place
        ? dotted(words.stayAt(name(edit.place)), nightsText(edit, language))
        : words.otherHotel[sizeOf(edit.step)];
    case "start":
    case "end":
      return at(words[edit.type](edit.time ?? way(edit.byMinutes) ?? "", edit.time !== undefined), { day: edit.day });
    case "pace":
      return at(
        edit.mostSights ? words.mostSights(edit.mostSights) : words.pace[sizeOf(edit.mostSights ?? edit.step ?? -1)],
        edit,
      );
    case "indoors":
      return at(words.indoors, edit);
    case "fewer":
      return at(words.fewer(wishWords[language].tag(edit.kind)), edit);
    case "fill":
      return at(words.fill, edit);
    case "dropDay":
      return words.drop(momentLabel(naming, edit));
    case "swapDays":
      return words.swap(momentLabel(naming, edit), momentLabel(naming, { day: edit.withDay }));
    case "length":
      return edit.days ? words.length(edit.days) : words.days(edit.byDays ?? 0);
    case "shift":
      return edit.date ? words.shiftTo(formatDate(edit.date, language)) : words.shiftBy(edit.byDays ?? 0);
    case "city":
      if (edit.drop) return edit.add ? words.swap(name(edit.drop), name(edit.add)) : words.drop(name(edit.drop));
      if (edit.days) return dotted(name(edit.add), itineraryWords[language].days(edit.days));
      return edit.byDays ? dotted(name(edit.add), words.days(edit.byDays)) : words.add(name(edit.add));
    case "route":
      return edit.cities[1] ? edit.cities.map(name).join(" → ") : words.order(name(edit.cities[0]));
    case "party":
      return edit.total
        ? words.party(edit.total)
        : dotted(!!edit.adults && words.adults(edit.adults), !!edit.children && words.children(edit.children));
    case "spend":
      return dotted(words.spend[sizeOf(edit.step)], edit.amount?.toString());
    case "arrival":
    case "departure":
    case "journey":
      return edit.date
        ? dotted(words[edit.type](edit.time), formatDate(edit.date, language))
        : at(words[edit.type](edit.time), { day: edit.day });
    case "delay":
    case "buffer":
      return words[edit.type](span(edit.minutes));
    case "wishes":
      return (
        dotted(wishesLabel(naming, edit.wishes), edit.lifted && words.lifted(wishesLabel(naming, edit.lifted))) ||
        words.change
      );
    case "commit":
      return wishesLabel(naming, { pins: [edit.pin] });
    case "uncommit":
    case "patch":
      return words.change;
    default:
      return words[edit.type](name(edit.stop));
  }
}

function actionLabel(naming: Naming, action: Action): string {
  const { language, gazetteer } = naming;
  const words = actionWords[language];
  const { plain } = words;
  const edits = "edits" in action ? action.edits.map((edit) => editLabel(naming, edit)).join(" + ") : "";
  const where = "details" in action ? wishesLabel(naming, { destinations: action.details.destinations }) : undefined;
  switch (action.type) {
    case "edit":
      return edits;
    case "whatIf":
      return words.whatIf(
        dotted(edits, action.either?.map((one) => labelOf([{ type: "edit", edits: one }], naming)).join(" / ")),
      );
    case "plan":
      return words.plan(wishesLabel(naming, requestIn(action.details)));
    case "ask":
      return dotted(words.ask[action.about], action.place && called(naming, action.place), momentLabel(naming, action));
    case "show":
      return dotted(plain[action.budget ? "budget" : "show"], momentLabel(naming, action));
    case "today":
      return todayWords[language][action.report || action.outing ? "replan" : "button"];
    case "lookUp":
      return dotted(guideWords[language].topic[action.topic], where);
    case "export":
      return action.format ? exportWords[language].button[action.format] : plain.export;
    case "share":
      return dotted(
        plain[action.off ? "unshare" : "share"],
        naming.trip && naming.trip.id === action.trip && routeName(naming.trip, language),
      );
    case "remind":
      return plain[action.on === false ? "unremind" : "remind"];
    case "bookings":
      return plain[action.cancel ? "unbook" : "bookings"];
    case "remember":
    case "unremember":
      return words[action.type](
        formatList(
          action.facts.map((fact) => phraseOf(fact, language, gazetteer)),
          language,
        ),
      );
    case "group":
      return plain[action.step === "leave" ? "leave" : "group"];
    case "tell":
      return dotted(action.topic === "paid" ? "🧾" : plain.tell, action.text);
    case "ownJourney":
    case "decide":
    case "pay":
    case "unpay":
    case "bill":
    case "limits":
    case "remark":
    case "card":
    case "confirmation":
    case "mapLinks":
    case "savedList":
    case "itinerary":
    case "hear":
      return "";
    default:
      return dotted(plain[action.type], where);
  }
}

/** What some Actions would do, for the button that asks for them. */
export const labelOf = (actions: Action[], naming: Naming): string =>
  actions
    .map((action) => actionLabel(naming, action))
    .filter(Boolean)
    .join(" + ");
