import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { shipped } from "../../src/package-root.ts";
import { joinPrivateRedis } from "../../src/store/private/server.ts";
import { startStandIn } from "../support/stand-in.ts";
import { until } from "./harness.ts";

const KYOTO = "/plan 3 days in Kyoto from 12 April, 2 adults\n";

/** The real command, in a folder of its own, where it finds no `.env`. */
function installation() {
  const folder = mkdtempSync(join(tmpdir(), "caravan-test-"));
  const children = [];
  onTestFinished(async () => {
    for (const { child, exited } of children) if (child.kill("SIGKILL")) await exited;
    await (await joinPrivateRedis(folder, () => {})).leave();
    rmSync(folder, { recursive: true });
  });
  function run(args, settings = { CARAVAN_OFFLINE: "1" }) {
    const { PATH, HOME, XDG_CACHE_HOME } = process.env;
    const env = { PATH, HOME, XDG_CACHE_HOME, CARAVAN_DATA_DIR: folder, PORT: "0", ...settings };
    const main = [shipped("scripts/start.js"), "--today", "2027-01-02"];
    const child = spawn(process.execPath, [...main, ...args], { cwd: folder, env });
    const running = { child, stdout: "", stderr: "", exited: once(child, "close").then(([code]) => code) };
    for (const name of ["stdout", "stderr"])
      child[name].setEncoding("utf8").on("data", (text) => (running[name] += text));
    children.push(running);
    return running;
  }
  async function chat(script) {
    const running = run(["chat"]);
    running.child.stdin.end(script);
    expect(await running.exited, running.stderr).toBe(0);
    return running.stdout;
  }
  return { run, chat, hasRedis: () => existsSync(join(folder, "redis", "redis.pid")) };
}

test("the terminal chat plans in English and Chinese, with progress first, and the trips survive a restart", async () => {
  const { chat, hasRedis } = installation();
  const screen = await chat(`${KYOTO}北京玩3天，两个人，预算5000\n`);
  expect(screen).toMatch(/Planning.*Kyoto.*Checked.*\(1\) .*正在.*北京.*已核.*\(1\) /s);
  expect(hasRedis()).toBe(false);
  expect(await chat("/trips\n")).toMatch(/Kyoto|京都/);
});

test("a process killed in mid-plan delivers that plan, once, when it is started again", async () => {
  // Sources that never answer hold the plan at a known point.
  const sources = await startStandIn();
  onTestFinished(sources.stop);
  for (const name of Object.keys(sources.settings)) sources.troubles.set(name, "hang");
  const { run, chat } = installation();
  const doomed = run(["chat"], sources.settings);
  doomed.child.stdin.write(KYOTO);
  await until(() => expect(sources.requests).not.toEqual([]));
  doomed.child.kill("SIGKILL");
  await doomed.exited;
  expect(doomed.stdout).not.toContain("Checked");
  expect((await chat("")).match(/Checked/g)).toHaveLength(1);
});

test("without a terminal, bare `caravan` keeps serving, says how to connect, and stops cleanly when told", async () => {
  const { run, hasRedis } = installation();
  const server = run([]);
  server.child.stdin.end();
  await until(() => expect(server.stderr).toContain("Caravan is running"));
  expect((await fetch(`${server.stderr.match(/running .* at (\S+)/)[1]}/healthz`)).status).toBe(200);
  expect(server.stderr).toMatch(/private Redis.*DISCORD_TOKEN.*TELEGRAM_BOT_TOKEN/s);
  server.child.kill("SIGTERM");
  expect([await server.exited, server.stdout, hasRedis()]).toEqual([0, "", false]);
});
