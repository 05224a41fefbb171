import { arrangeNames, pinOf, spread } from "./pins.js";

/** @typedef {import("../trip/view.ts").MapData} MapData */
/** @typedef {import("../../../src/render/map/areas.ts").Area} Area */
/** @typedef {import("./pins.js").Pin} Pin */

const CLOSEST_FIT = 16;
const CREDIT =
  '© <a href="https://www.openstreetmap.org/copyright" target="_blank" rel="noopener">OpenStreetMap</a> contributors';

/** Ways to and from the hotel are dotted, to leave the sights' order clear. @param {Area} area */
function linesOf({ routes, markers }) {
  return routes.flatMap(({ colour, markerIds }) => {
    const stops = markerIds.flatMap((id) => markers.find((marker) => marker.id === id) ?? []);
    return stops.slice(1).map((_, index) => {
      const ends = stops.slice(index, index + 2);
      const look = ends.some(({ kind }) => kind === "hotel") ? { weight: 2.5, dashArray: "1 7" } : { weight: 3.5 };
      return L.polyline(
        ends.map(({ lat, lon }) => L.latLng(lat, lon)),
        { ...look, color: colour, opacity: 0.8, interactive: false },
      );
    });
  });
}

/** The credit shows only once there is a tile to credit. @param {L.Map} map @param {string} address */
function addTiles(map, address) {
  // OpenStreetMap asks for a Referer. This one names the site, and never the link.
  const tiles = L.tileLayer(`${address}/{z}/{x}/{y}.png`, { maxZoom: 19, referrerPolicy: "strict-origin" });
  tiles.once("tileload", () => L.control.attribution({ prefix: false }).addAttribution(CREDIT).addTo(map));
  tiles.addTo(map);
}

/** @param {HTMLElement} container */
export function createMap(container) {
  /** @type {MapData} */
  const { views, tiles, isImperial, zoomIn, zoomOut } = JSON.parse(container.dataset.map ?? "");
  const map = L.map(container, {
    zoomControl: false,
    attributionControl: false,
    minZoom: 1,
    maxZoom: 18,
    zoomSnap: tiles ? 1 : 0.25,
  });
  L.control.zoom({ position: "topright", zoomInTitle: zoomIn, zoomOutTitle: zoomOut }).addTo(map);
  L.control.scale({ metric: !isImperial, imperial: isImperial }).addTo(map);
  if (tiles) addTiles(map, tiles);
  const drawn = L.layerGroup().addTo(map);
  /** @type {Pin[]} */
  let pins = [];
  function arrange() {
    spread(pins, map);
    arrangeNames(pins, container);
  }
  map.on("moveend", arrange);

  /** @param {string} view */
  function show(view) {
    const areas = views[view] ?? [];
    const markers = areas.flatMap((area) => area.markers);
    drawn.clearLayers();
    pins = [];
    if (markers.length === 0) return;
    const near = markers.filter(
      ({ far, kind, outing }) => !far || (kind === "sight" && !(outing && view === "overview")),
    );
    const padding = Math.min(70, container.clientHeight / 8);
    const bounds = L.latLngBounds(near.map(({ lat, lon }) => [lat, lon]));
    map.fitBounds(bounds, { padding: [padding, padding], maxZoom: CLOSEST_FIT, animate: false });
    pins = markers.map(pinOf);
    for (const layer of [...areas.flatMap(linesOf), ...pins.map(({ marker }) => marker)]) drawn.addLayer(layer);
    arrange();
  }

  /** @param {L.LatLng} spot */
  function pointAt(spot) {
    for (const { marker } of pins) marker.getElement()?.classList.toggle("chosen", marker.getLatLng().equals(spot));
    const animate = !matchMedia("(prefers-reduced-motion: reduce)").matches;
    map.setView(spot, Math.max(map.getZoom(), 14), { animate });
  }

  return { show, pointAt };
}
