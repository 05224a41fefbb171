import type { Provider } from "./outside.ts";

const provider = (name: string, text: string, url: string): Provider => ({ name, credit: { text, url } });

export const OPEN_METEO = provider("Open-Meteo", "Open-Meteo (CC BY 4.0)", "https://open-meteo.com");
export const OPENSTREETMAP = provider(
  "OpenStreetMap",
  "© OpenStreetMap contributors (ODbL)",
  "https://www.openstreetmap.org/copyright",
);
export const PHOTON = { ...OPENSTREETMAP, name: "Photon" };
export const OSRM = provider("OSRM", "OSRM, © OpenStreetMap contributors", "https://www.openstreetmap.org/fixthemap");
export const WIKIVOYAGE = provider("Wikivoyage", "Wikivoyage (CC BY-SA 4.0)", "https://www.wikivoyage.org");
export const WIKIPEDIA = provider(
  "Wikipedia",
  "Wikipedia (CC BY-SA 4.0), with sights chosen by a model",
  "https://en.wikipedia.org",
);
export const WIKIDATA = provider("Wikidata", "Wikidata (CC0)", "https://www.wikidata.org");
export const FRANKFURTER = provider("Frankfurter", "Frankfurter", "https://frankfurter.dev");
export const GOOGLE = provider("Google Maps", "Google Maps", "https://maps.google.com");
export const AMAP = provider("AMap", "高德地图 AMap", "https://www.amap.com");
export const QWEATHER = provider("QWeather", "QWeather", "https://www.qweather.com");
