import { find } from "./dom.js";

/** @param {string} room */
async function askName(room) {
  const door = find("#door", HTMLDialogElement);
  const input = find("input", HTMLInputElement, door);
  const key = `names:${room}`;
  /** @returns {string[]} */
  const known = () => JSON.parse(localStorage.getItem(key) ?? "[]");
  find("#known-names", HTMLElement).append(...known().map((name) => new Option(name)));
  door.returnValue = "";
  while (!door.returnValue) {
    door.showModal();
    await new Promise((closed) => door.addEventListener("close", closed, { once: true }));
  }
  const name = input.value.trim();
  localStorage.setItem(key, JSON.stringify([...new Set([...known(), name])]));
  return name;
}

/** What names this tab in an address. In a room, a tab keeps its name, and another tab is asked for its own. */
export async function takeSeat() {
  const { room } = find("#app", HTMLElement).dataset;
  if (!room) return "";
  const name = sessionStorage.getItem(`name:${room}`) ?? (await askName(room));
  sessionStorage.setItem(`name:${room}`, name);
  find("#me", HTMLElement).textContent = name;
  document.title = `${name} · ${document.title}`;
  return `?${new URLSearchParams({ room, name })}`;
}
