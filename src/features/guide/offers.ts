import { editing } from "../../actions/action.ts";
import type { Edit } from "../../actions/edit.ts";
import { type Button, textCard } from "../../chat/card.ts";
import { shorten } from "../../chat/lines.ts";
import { offer } from "../../conversation/offers.ts";
import type { Turn } from "../../conversation/turn.ts";
import { photoCaption } from "../../render/guide/web.ts";
import type { Attractions } from "../../specialists/attractions.ts";
import type { Photos } from "../../specialists/photos.ts";
import type { Stays } from "../../specialists/stays.ts";
import type { WeatherReport } from "../../specialists/weather.ts";
import { nameIn } from "../../trip/language.ts";
import { rainedOn } from "../../trip/outdoors.ts";
import type { Place } from "../../trip/place.ts";
import type { Trip } from "../../trip/trip.ts";
import { guideWords } from "../../wording/guide.ts";
import { weatherWords } from "../../wording/weather.ts";
import { organises } from "../trips/access.ts";
import { tripButton } from "../trips/store.ts";
import type { Shown } from "./shown.ts";

const LABEL_LENGTH = 40;

function offerPlaces(
  turn: Turn,
  mark: string,
  { card, trip }: Shown<unknown>,
  places: Place[],
  toEdit: (place: Place) => Edit,
) {
  const choices = (trip ? places : []).map((place) => ({
    label: shorten(`${mark} ${nameIn(place, turn.language)}`, LABEL_LENGTH),
    actions: [editing(trip?.id, toEdit(place))],
  }));
  return offer(turn, { card, choices, standing: true });
}

export function offerAdditions(turn: Turn, shown: Shown<Attractions>): Promise<void> {
  const places = [...shown.answer.best, ...shown.answer.nearRoute].map(({ place }) => place);
  return offerPlaces(turn, guideWords[turn.language].add, shown, places, ({ name }) => ({ type: "add", place: name }));
}

export function offerStays(turn: Turn, shown: Shown<Stays>): Promise<void> {
  const { card, answer, trip } = shown;
  // All three have a button, so that "the second one" is the second on the card.
  const places = answer.nights && answer.choices.length > 1 ? answer.choices.map(({ place }) => place) : [];
  const invitation = trip && places.length > 0 ? [{ lines: [guideWords[turn.language].chooseToReplan] }] : [];
  const invited = { ...shown, card: { ...card, sections: [...card.sections, ...invitation] } };
  return offerPlaces(turn, "🛏️", invited, places, ({ name }) => ({ type: "hotel", place: name }));
}

export function offerPhotos(turn: Turn, { card, answer: { photos } }: Shown<Photos>): Promise<void> {
  const [first, ...rest] = photos;
  const choices = rest.map((photo) => ({
    label: shorten(photo.name, LABEL_LENGTH),
    actions: [
      { type: "card" as const, card: { ...textCard(photoCaption(photo, turn.language)), image: { url: photo.url } } },
    ],
  }));
  return offer(turn, { card: { ...card, image: first && { url: first.url } }, choices, standing: true });
}

export const rainButton = ({ id }: Trip, { language }: Turn): Button => ({
  label: weatherWords[language].replanForRain,
  action: "rainplan",
  args: [id],
  primary: true,
});

export function offerRainPlan(turn: Turn, { card, answer, trip }: Shown<WeatherReport>): void {
  const hasTurned = trip && rainedOn(trip.plan, answer.days).length > 0;
  turn.reply(hasTurned ? { ...card, buttons: [[rainButton(trip, turn)]] } : card);
}

export const replanForRain = tripButton("rainplan", "public", async (turn, trip) => {
  if (await organises(turn, trip)) turn.submit({ ...editing(trip.id), approved: true });
  else turn.whisper(textCard(weatherWords[turn.language].notYours));
});
