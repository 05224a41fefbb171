import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { shipped } from "../../src/package-root.ts";

const WANTED = {
  "": {},
  "node_modules/a": { version: "2.0.0" },
  "node_modules/for-windows": { version: "1.0.0", optional: true },
};

/** Runs the script in a clone whose `npm` only prints its arguments. */
function install(installedVersion?: string, npmStatus = 0) {
  const clone = mkdtempSync(join(tmpdir(), "caravan test "));
  onTestFinished(() => rmSync(clone, { recursive: true }));
  for (const name of ["scripts", "package.json"]) cpSync(shipped(name), join(clone, name), { recursive: true });
  writeFileSync(join(clone, "package-lock.json"), JSON.stringify({ packages: WANTED }));
  writeFileSync(join(clone, "npm"), `#!/bin/sh\necho "npm $*"\nexit ${npmStatus}`, { mode: 0o755 });
  if (installedVersion) {
    mkdirSync(join(clone, "node_modules"));
    const packages = { "node_modules/a": { version: installedVersion } };
    writeFileSync(join(clone, "node_modules", ".package-lock.json"), JSON.stringify({ packages }));
  }
  return spawnSync(process.execPath, [join(clone, "scripts", "install.js")], {
    env: { PATH: clone },
    encoding: "utf8",
  });
}

test("missing or stale packages are installed without a build, and standard output stays empty", () => {
  expect(install()).toMatchObject({
    status: 0,
    stdout: "",
    stderr: expect.stringMatching(/npm ci .*--ignore-scripts/),
  });
  expect(install("1.0.0")).toMatchObject({ status: 0, stdout: "", stderr: expect.stringContaining("npm install") });
});

test("current packages are left alone", () => {
  expect(install("2.0.0")).toMatchObject({ status: 0, stdout: "", stderr: "" });
});

test("a failed install stops the command", () => {
  expect(install(undefined, 7).status).toBe(7);
});
