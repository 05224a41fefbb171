import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "chrome.exe"];
/** It talks to nothing but this machine. */
const QUIET = ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"];

export const PHONE = { viewport: { width: 390, height: 844 }, isMobile: true, hasTouch: true };

export async function launch() {
  const onPath = (process.env.PATH ?? "").split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name)));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!executablePath) throw new Error("Install Chromium, or set CHROMIUM to the path of Chrome or Chromium.");
  const browser = await chromium.launch({ executablePath, args: QUIET });
  /** Script errors, dialogs, and whatever the content security policy had to block. */
  const faults = [];
  return {
    /** Closes every page, and returns the faults since the last time. */
    async clear() {
      await Promise.all(browser.contexts().map((context) => context.close()));
      return faults.splice(0);
    },
    close: () => browser.close(),
    /** A browser of its own, with its own cookies. */
    async visitor(options = {}) {
      const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, locale: "en-GB", ...options });
      context.on("weberror", (error) => faults.push(error.error().message));
      context.on("console", (line) => /Content Security Policy/.test(line.text()) && faults.push(line.text()));
      context.on("dialog", (dialog) => faults.push(dialog.message()) && dialog.dismiss());
      return async (url: string) => {
        const page = await context.newPage();
        await page.goto(url);
        return page;
      };
    },
  };
}

export async function say(page, text: string) {
  await page.locator("#text").fill(text);
  await page.keyboard.press("Enter");
}

export const card = (page, hasText) => page.locator(".card:not(.progress)", { hasText }).last();

export const press = (within, name) => within.getByRole("button", { name }).last().click();

/** Shares the current trip, and returns its address. */
export async function share(page): Promise<string> {
  await say(page, "/share");
  return page
    .locator('a[href*="/t/"]')
    .last()
    .evaluate((link) => link.href);
}
