// Trains the reader's classifier on the examples in data/language.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { FOLDER, readExamples } from "./reader/examples.ts";
import { train } from "./reader/train.ts";

const examples = readExamples();
const classifier = train(examples);
writeFileSync(join(FOLDER, "classifier.json"), `${JSON.stringify(classifier)}\n`);
console.log(`${examples.length} examples of ${classifier.meanings.length} meanings`);
