import { z } from "zod";
import { type Button, textCard } from "../../chat/card.ts";
import { shorten } from "../../chat/lines.ts";
import type { Feature } from "../../conversation/feature.ts";
import { offer } from "../../conversation/offers.ts";
import type { Talk } from "../../conversation/talk.ts";
import type { Turn } from "../../conversation/turn.ts";
import { sightsOf } from "../../render/describe.ts";
import { photoCaption } from "../../render/guide/web.ts";
import type { Attractions } from "../../specialists/attractions.ts";
import { Photo, type Photos } from "../../specialists/photos.ts";
import type { Stays } from "../../specialists/stays.ts";
import type { WeatherReport } from "../../specialists/weather.ts";
import { staysOf } from "../../trip/changes.ts";
import { nameIn } from "../../trip/language.ts";
import { rainedOn } from "../../trip/outdoors.ts";
import type { Place } from "../../trip/place.ts";
import type { Trip } from "../../trip/trip.ts";
import { guideWords } from "../../wording/guide.ts";
import { weatherWords } from "../../wording/weather.ts";
import { findPlace } from "../../world/find-place.ts";
import { pressedTrip } from "../trips/store.ts";
import { tripAction } from "../trips/views.ts";
import type { Shown } from "./shown.ts";

const LABEL_LENGTH = 40;

const Chosen = z.object({ tripId: z.string(), city: z.string(), name: z.string(), shownAs: z.string() });
type Chosen = z.infer<typeof Chosen>;

function offerPlaces(turn: Turn, name: string, mark: string, { card, trip, city }: Shown<unknown>, places: Place[]) {
  const choices = places.flatMap((place) => {
    const shownAs = nameIn(place, turn.language);
    const value = trip && JSON.stringify({ tripId: trip.id, city, name: place.name, shownAs } satisfies Chosen);
    return value ? [{ label: shorten(`${mark} ${shownAs}`, LABEL_LENGTH), value }] : [];
  });
  return offer(turn, { name, card, choices, standing: true });
}

export function offerAdditions(turn: Turn, shown: Shown<Attractions>): Promise<void> {
  const places = [...shown.answer.best, ...shown.answer.nearRoute].map(({ place }) => place);
  return offerPlaces(turn, "add-sight", guideWords[turn.language].add, shown, places);
}

export function offerStays(turn: Turn, shown: Shown<Stays>): Promise<void> {
  const { card, answer, trip } = shown;
  // All three have a button, so that "the second one" is the second on the card.
  const places = answer.nights && answer.choices.length > 1 ? answer.choices.map(({ place }) => place) : [];
  const invitation = trip && places.length > 0 ? [{ lines: [guideWords[turn.language].chooseToReplan] }] : [];
  return offerPlaces(
    turn,
    "stay",
    "🛏️",
    { ...shown, card: { ...card, sections: [...card.sections, ...invitation] } },
    places,
  );
}

export function offerPhotos(turn: Turn, { card, answer: { photos } }: Shown<Photos>): Promise<void> {
  const [first, ...rest] = photos;
  const choices = rest.map((photo) => ({ label: shorten(photo.name, LABEL_LENGTH), value: JSON.stringify(photo) }));
  return offer(turn, { name: "photo", card: { ...card, image: first && { url: first.url } }, choices, standing: true });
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

/** What the buttons under the guide's answers do. */
export function createChoices(talk: Talk) {
  const forTrip =
    (change: (turn: Turn, trip: Trip, chosen: Chosen) => void | Promise<void>) => async (turn: Turn, value: string) => {
      const chosen = Chosen.parse(JSON.parse(value));
      const trip = await pressedTrip(turn, chosen.tripId);
      if (trip) await change(turn, trip, chosen);
    };
  const sayPlanned = (turn: Turn, name: string) => turn.reply(textCard(guideWords[turn.language].alreadyPlanned(name)));

  return {
    actions: [
      tripAction("rainplan", "public", async (turn, trip) => {
        if (await talk.organises(turn, trip)) await talk.replan(turn, trip, trip.asked, { approved: true });
        else turn.whisper(textCard(weatherWords[turn.language].notYours));
      }),
    ],
    choices: {
      "add-sight": forTrip((turn, trip, { name, shownAs }) => {
        if (sightsOf(trip.plan.days).some((sight) => sight.name === name)) return sayPlanned(turn, shownAs);
        const { asked } = trip;
        const include = [...(asked.include ?? []), { kind: "sight" as const, name }];
        const exclude = asked.exclude?.filter((wish) => !("name" in wish && wish.name === name));
        return talk.replan(turn, trip, { ...asked, include, exclude });
      }),
      stay: forTrip((turn, trip, { name, shownAs, city }) => {
        const present = staysOf({ days: trip.plan.days.filter((day) => day.city === city) });
        if (present.some((stay) => stay.name === name)) return sayPlanned(turn, shownAs);
        const { asked, plan } = trip;
        const isOnlyCity = plan.request.destinations.length === 1;
        const replaced = (asked.pins ?? []).filter(
          (pin) => pin.type === "hotel" && (isOnlyCity || pin.city === city || findPlace(pin.name, present, "stay")),
        );
        const booked = replaced.find((pin) => pin.booked);
        if (booked?.type === "hotel") return turn.reply(textCard(guideWords[turn.language].stayIsBooked(booked.name)));
        const pins = [
          ...(asked.pins ?? []).filter((pin) => !replaced.includes(pin)),
          { type: "hotel" as const, name, city },
        ];
        const include = asked.include?.filter(
          (wish) => wish.kind !== "stay" || !(isOnlyCity || ("name" in wish && findPlace(wish.name, present, "stay"))),
        );
        return talk.replan(turn, trip, { ...asked, pins, include });
      }),
      photo(turn, value) {
        const photo = Photo.parse(JSON.parse(value));
        turn.reply({ ...textCard(photoCaption(photo, turn.language)), image: { url: photo.url } });
      },
    },
  } satisfies Feature;
}
