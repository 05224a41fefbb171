import { findAttractions } from "../../src/specialists/attractions.ts";
import { listBookAhead } from "../../src/specialists/book-ahead.ts";
import { findFood } from "../../src/specialists/food.ts";
import type { Guide } from "../../src/specialists/guide-set.ts";
import { findLinks } from "../../src/specialists/links.ts";
import { readNotes } from "../../src/specialists/notes.ts";
import { listPacking } from "../../src/specialists/packing.ts";
import { findPhotos } from "../../src/specialists/photos.ts";
import { findStays } from "../../src/specialists/stays.ts";
import { getWeather } from "../../src/specialists/weather.ts";
import { attractions } from "./attractions.ts";
import { bookAhead } from "./book-ahead.ts";
import { food } from "./food.ts";
import { links } from "./links.ts";
import { notes } from "./notes/notes.ts";
import { packing } from "./packing.ts";
import { photos } from "./photos.ts";
import { guideSpecialist } from "./specialist.ts";
import { stays } from "./stays.ts";
import type { GuideTeam } from "./visit.ts";
import { weather } from "./weather.ts";

export const createGuide = (team: GuideTeam): Guide => ({
  weather: guideSpecialist(team, getWeather, { find: weather, advise: "how to make the most of this weather" }),
  attractions: guideSpecialist(team, findAttractions, {
    find: attractions,
    advise: "which of the listed places best suit these travellers' wishes, and why",
  }),
  packing: guideSpecialist(team, listPacking, {
    find: packing,
    advise: "what else to pack for this destination and these travellers that the list lacks",
  }),
  food: guideSpecialist(team, findFood, {
    find: food,
    advise: "local dishes that the list lacks and that suit their diet, and how to order them",
  }),
  stays: guideSpecialist(team, findStays, { find: stays, advise: "which of the choices suits them best, and why" }),
  links: guideSpecialist(team, findLinks, { find: links, advise: "which of the pages to read first, and why" }),
  notes: guideSpecialist(team, readNotes, { find: notes, advise: "which of the notes matter most to them" }),
  bookahead: guideSpecialist(team, listBookAhead, {
    find: bookAhead,
    advise: "which of the listed bookings to make first, and what to do if it is sold out",
  }),
  photos: guideSpecialist(team, findPhotos, { find: photos, advise: "how to photograph the listed places well" }),
});
