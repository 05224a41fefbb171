import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, extname, join } from "node:path";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { shipped } from "../../src/package-root.ts";
import { HOTEL_TEXT, mail, pdf } from "../commitments/files.ts";
import { agentAt, TOKENS } from "../protocols/support.ts";
import { until } from "../runtime/harness.ts";
import { calling, fault, startModelServer } from "../support/model-server.ts";
import { startTicketSellers } from "../support/ticket-sellers.ts";
import { openTab } from "../web/support.ts";
import { caravan, launch, newFolder } from "./command.ts";

const manifest = JSON.parse(readFileSync(shipped("package.json"), "utf8"));
const project = mkdtempSync(join(tmpdir(), "caravan-test-"));
const installed = join(project, "node_modules", manifest.name);
const main = join(installed, manifest.bin.caravan);
const TODAY = ["--today", "2027-03-01"];

// As npm lays it out: the package's `files`, and beside them its `dependencies` and no other package.
beforeAll(() => {
  execFileSync(process.execPath, ["--import", "tsx", "scripts/build.ts", join(installed, "dist")], { cwd: shipped() });
  for (const name of ["package.json", ...manifest.files.filter((name) => name !== "dist")])
    cpSync(shipped(name), join(installed, name), { recursive: true });
  for (const name of Object.keys(manifest.dependencies)) {
    const link = join(project, "node_modules", name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(shipped("node_modules", name), link);
  }
});
afterAll(() => rmSync(project, { recursive: true }));

const run = (args: string[], settings = {}, folder = newFolder()) =>
  caravan(folder, [...TODAY, ...args], { settings, main });

test("every file of the bundle loads, in either order", () => {
  const files = readdirSync(join(installed, "dist"), { recursive: true, encoding: "utf8" })
    .map((name) => join(installed, "dist", name))
    .filter((file) => file.endsWith(".js") && file !== main);
  expect(files.length).toBeGreaterThan(20);
  // They import the program's own file, which runs a command as it loads. So it is given a harmless one.
  const script = 'for (const file of process.argv.splice(1, Infinity, "agents")) await import(file);';
  for (const order of [files, files.toReversed()])
    execFileSync(process.execPath, ["--input-type=module", "--eval", script, ...order], { cwd: project });
});

test("the licences of the bundled packages go with them", () => {
  const notices = readFileSync(join(installed, "dist", "THIRD-PARTY-LICENSES.txt"), "utf8");
  for (const name of ["@langchain/core", "@anthropic-ai/sdk", "openai", "zod"])
    expect(notices).toMatch(new RegExp(`^${name} [\\d.]+, .*\\n\\n\\s*\\S`, "m"));
});

test.each([
  ["3 days in Kyoto from 12 April, 2 adults", "Checked"],
  ["农历八月十五去苏洲玩3天，两个人", "已核"],
])("it plans %s, and writes the files", async (wish, checked) => {
  const out = newFolder();
  expect(await run(["plan", wish, "--out", out])).toEqual({ status: 0, said: expect.stringContaining(checked) });
  expect(readdirSync(out).map(extname).sort()).toEqual([".ics", ".json", ".pdf", ".png", ".png"]);
});

test("it reads a PDF inside an e-mail, and a saved list", async () => {
  const folder = newFolder();
  writeFileSync(join(folder, "hotel.eml"), mail(["application/pdf", await pdf([HOTEL_TEXT])]));
  expect((await run(["parse", "--file", "hotel.eml"], {}, folder)).said).toContain("Hotel Artemide");
  const lists = ["my-map.kml", "want-to-go.csv"].map((name) => shipped("test", "imports", "lists", name));
  expect(await run(["atlas", "import", ...lists, "--city", "Paris"])).toMatchObject({ status: 0 });
});

test("it checks a city's opening hours", async () => {
  const { status, said } = await run(["atlas", "check", join(installed, "data", "atlas", "kyoto")]);
  expect([status, said]).toEqual([0, expect.not.stringContaining("cannot be read")]);
});

test.each(["openai", "anthropic", "gemini", "ollama", "deepseek", "compatible"])(
  "it hears a wish through %s, and names a refusal",
  async (personality) => {
    const server = await startModelServer({
      personality,
      answer: () => calling(["wishes", { for: "new", destinations: ["Lisbon"] }]),
    });
    onTestFinished(server.stop);
    const heard = await run(["parse", "the place with the custard tarts"], server.settings);
    expect(JSON.parse(heard.said)).toMatchObject({ destinations: ["Lisbon"] });
    server.answer = () => fault(401);
    expect((await run(["parse", "the place with the custard tarts"], server.settings)).said).toMatch(/key/i);
    expect(server.violations).toEqual([]);
  },
);

test("it asks a seller over MCP", async () => {
  const { settings, stop } = await startTicketSellers();
  onTestFinished(async () => void (await stop()));
  expect((await run(["doctor"], settings)).said).toMatch(/ok +Kiwi/);
});

test("it serves the web chat, MCP and A2A, with its private Redis and its threads", async () => {
  const server = launch(newFolder(), [...TODAY, "serve"], { CARAVAN_ACCESS_TOKENS: TOKENS.ana }, main);
  await until(() => expect(server.said).toContain("Caravan is running"));
  const url = server.said.match(/running .* at (\S+)/)[1];
  const tab = await openTab((path, init) => fetch(new URL(path, url), init));
  await tab.say("3 days in Kyoto from 12 April, 2 adults");
  await tab.waitFor(/Checked/);
  await until(() => expect(tab.received()).toContain("<img"));
  await tab.command("export", "pdf");
  await until(() =>
    expect(tab.messages().flatMap(({ files }) => files.map(({ name }) => extname(name)))).toContain(".pdf"),
  );
  await tab.close();
  for (const name of ["chat.js", "leaflet.js"]) expect((await tab.get(`/t/assets/${name}`)).status).toBe(200);

  const client = new Client({ name: "test", version: "1" });
  const requestInit = { headers: { authorization: `Bearer ${TOKENS.ana}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL("/mcp", url), { requestInit }));
  const plan = await client.callTool({ name: "plan_trip", arguments: { text: "2 days in Rome" } });
  expect(plan.structuredContent).toMatchObject({ status: "ok" });
  await client.close();

  const agent = await agentAt(url);
  expect(await agent.say("2 days in Rome")).toMatchObject({ state: "COMPLETED" });
  expect(server.said).toContain("private Redis");
  expect(server.said).not.toMatch(/"level":"error"/);
});
