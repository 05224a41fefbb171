import { enableCopying, find, onClick } from "./dom.js";
import { createMap } from "./map.js";

const pane = find(".map-pane", HTMLElement);
const tabs = find("nav", HTMLElement, pane);
const sections = [...document.querySelectorAll("[data-view]")];
const map = createMap(find("#map", HTMLElement));
/** Scrolling past many days must not fetch the tiles of each. */
const SETTLE_MS = 120;
const MARGIN_PX = 16;

let current = "";
let settling = 0;

/** @param {string} view */
function show(view) {
  if (view === current) return;
  current = view;
  map.show(view);
  for (const tab of tabs.querySelectorAll("a")) {
    tab.ariaCurrent = String(tab.hash === `#${view}`);
    if (tab.hash === `#${view}`) tabs.scrollTo({ left: tab.offsetLeft - (tabs.clientWidth - tab.clientWidth) / 2 });
  }
}

/** The map shows the day that is being read. */
function followReading() {
  const isBeside = pane.offsetWidth < document.body.clientWidth;
  const top = isBeside ? 0 : pane.offsetHeight;
  const line = top + (innerHeight - top) / 3;
  show(sections.findLast((section) => section.getBoundingClientRect().top < line)?.id ?? "overview");
}

/** During the trip the page opens at the stop at hand, unless the link or the browser has chosen a place. */
function openOnToday() {
  const target = document.querySelector("[data-mark]") ?? document.querySelector("[data-today]");
  if (!target || location.hash || scrollY > 0) return;
  const covered = pane.offsetWidth < document.body.clientWidth ? 0 : pane.offsetHeight;
  scrollTo({ top: target.getBoundingClientRect().top + scrollY - covered - MARGIN_PX, behavior: "instant" });
}

async function showPhotos() {
  const photos = find("#photos", HTMLElement);
  const response = await fetch(photos.dataset.from ?? "").catch(() => undefined);
  if (!response?.ok) return;
  photos.innerHTML = await response.text();
  const hideIfEmpty = () => photos.toggleAttribute("hidden", photos.childElementCount === 0);
  for (const picture of photos.querySelectorAll("img")) {
    picture.addEventListener("error", () => {
      picture.closest("figure")?.remove();
      hideIfEmpty();
    });
  }
  hideIfEmpty();
}

addEventListener("scroll", () => {
  clearTimeout(settling);
  settling = window.setTimeout(followReading, SETTLE_MS);
});
onClick("[data-at]", (button) => {
  const [lat = 0, lon = 0] = (button.dataset.at ?? "").split(",").map(Number);
  show(button.closest("[data-view]")?.id ?? current);
  map.pointAt(L.latLng(lat, lon));
});
enableCopying();
openOnToday();
followReading();
await showPhotos();
