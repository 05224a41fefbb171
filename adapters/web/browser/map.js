import { find } from "./dom.js";

/** @typedef {import("../trip/view.ts").MapData} MapData */
/** @typedef {import("../../../src/render/map/areas.ts").Marker} Marker */

const CLOSEST_FIT = 16;
const PIN_PX = 28;
const CREDIT =
  '© <a href="https://www.openstreetmap.org/copyright" target="_blank" rel="noopener">OpenStreetMap</a> contributors';
const glyphs = find("#glyphs", HTMLTemplateElement).content;

/** Built from elements, because Leaflet would read a string as markup. @param {Marker} marker */
function pinOf({ kind, colour, number, label, lat, lon, weight }) {
  const pin = Object.assign(document.createElement("span"), { className: `pin ${kind}` });
  pin.style.setProperty("--day", colour);
  pin.append(glyphs.querySelector(`[data-kind="${kind}"] svg`)?.cloneNode(true) ?? String(number ?? ""));
  const name = Object.assign(document.createElement("span"), { className: "name", textContent: label });
  const html = document.createElement("div");
  html.append(pin, name);
  const icon = L.divIcon({ html, className: "marker", iconSize: [PIN_PX, PIN_PX] });
  const marker = L.marker([lat, lon], {
    icon,
    title: label,
    riseOnHover: true,
    zIndexOffset: number ? 200 - number : 0,
  });
  return { marker, pin, name, weight };
}

/** @param {DOMRect} a @param {DOMRect} b */
const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

/** Each name takes the first free side of its pin. One with no room shows on hover or focus. */
function arrangeNames(/** @type {ReturnType<typeof pinOf>[]} */ pins, /** @type {HTMLElement} */ container) {
  const frame = container.getBoundingClientRect();
  const obstacles = [...pins.map(({ pin }) => pin), ...container.querySelectorAll(".leaflet-control")];
  const taken = obstacles.map((element) => element.getBoundingClientRect());
  for (const { name } of pins.toSorted((a, b) => b.weight - a.weight)) {
    const side = ["right", "left", "below", "above"].find((side) => {
      name.dataset.side = side;
      const box = name.getBoundingClientRect();
      const isInside =
        box.left > frame.left && box.right < frame.right && box.top > frame.top && box.bottom < frame.bottom;
      return isInside && !taken.some((other) => overlap(box, other));
    });
    name.dataset.side = side ?? "none";
    if (side) taken.push(name.getBoundingClientRect());
  }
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
  /** @type {ReturnType<typeof pinOf>[]} */
  let pins = [];
  map.on("moveend", () => arrangeNames(pins, container));

  /** @param {string} view */
  function show(view) {
    const areas = views[view] ?? [];
    const markers = areas.flatMap((area) => area.markers);
    drawn.clearLayers();
    pins = markers.map(pinOf);
    if (markers.length === 0) return;
    const near = markers.filter(({ far, kind }) => !far || (kind === "sight" && view !== "overview"));
    const padding = Math.min(70, container.clientHeight / 8);
    const bounds = L.latLngBounds(near.map(({ lat, lon }) => [lat, lon]));
    map.fitBounds(bounds, { padding: [padding * 1.5, padding], maxZoom: CLOSEST_FIT, animate: false });
    for (const { colour, markerIds } of areas.flatMap((area) => area.routes)) {
      const stops = markerIds.flatMap((id) => markers.find((marker) => marker.id === id) ?? []);
      const line = stops.map(({ lat, lon }) => L.latLng(lat, lon));
      drawn.addLayer(L.polyline(line, { color: colour, weight: 3.5, opacity: 0.8, interactive: false }));
    }
    for (const { marker } of pins) drawn.addLayer(marker);
    arrangeNames(pins, container);
  }

  /** @param {L.LatLng} spot */
  function pointAt(spot) {
    for (const { marker } of pins) marker.getElement()?.classList.toggle("chosen", marker.getLatLng().equals(spot));
    const animate = !matchMedia("(prefers-reduced-motion: reduce)").matches;
    map.setView(spot, Math.max(map.getZoom(), 14), { animate });
  }

  return { show, pointAt };
}
