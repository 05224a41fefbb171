import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { shipped } from "../src/package-root.ts";
import { INDEX_FILE, indexText } from "../src/sources/atlas/index-file.ts";
import { cityFoldersIn, readCityIn } from "../src/sources/atlas/load.ts";

const path = shipped("data", "atlas");
const cities = cityFoldersIn(path).map((folder) => {
  const city = readCityIn(folder, []);
  if (!city) throw new Error(`${folder} has an error: run caravan atlas check.`);
  return { folder, city };
});
writeFileSync(join(path, INDEX_FILE), indexText(cities));
