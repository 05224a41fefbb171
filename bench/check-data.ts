import { readdirSync } from "node:fs";
import { resolve } from "node:path";

const [folder, ...only] = process.argv.slice(2);
if (!folder) {
  console.error("usage: npm run check:data -- FOLDER [CHECK...]");
  process.exit(2);
}

const checks = new URL("checks/", import.meta.url);
const names = readdirSync(checks).flatMap((file) => (file.endsWith(".ts") ? [file.slice(0, -3)] : []));
let failed = 0;
for (const name of only.length ? only : names) {
  try {
    const { default: check } = await import(new URL(`${name}.ts`, checks).href);
    console.log(`ok    ${name}: ${await check(resolve(folder))}`);
  } catch (error) {
    failed++;
    console.log(`FAIL  ${name}: ${error instanceof Error ? error.message : error}`);
  }
}
process.exit(failed ? 1 : 0);
