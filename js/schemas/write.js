// Writes the npm package's types into a folder, from the module that this crate builds.

import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import openapiTS, { astToString } from "openapi-typescript";

const [built, folder] = process.argv.slice(2);
const { initSync, schemas } = await import(pathToFileURL(join(built, "cutcard.js")).href);
initSync({ module: await readFile(join(built, "cutcard_bg.wasm")) });
const { document, presets } = JSON.parse(schemas());

const answers = document.components.schemas;
const { RulesDraft, Money, RunLength } = answers;
const anyKeys = { type: "object", additionalProperties: true };

// The server's API leaves these loose, or describes them only as they are written out.
answers.Simulation.allOf.at(-1).properties.run = {
  ...anyKeys,
  description: "The run, to be saved.",
};
answers.PlayerSpec.properties.file.oneOf = [{ type: "string" }, anyKeys];
const questions = structuredClone(answers);
questions.Money = { ...Money, type: ["integer", "string"] };
for (const stake of Object.values(questions.SideStakes.properties))
  stake.type = ["integer", "string"];
questions.RulesRequest = { oneOf: [{ enum: presets }, { ...RulesDraft, required: [] }] };
questions.RunLength.properties.engine = { ...RunLength.properties.engine, enum: ["fast", "table"] };

for (const [name, schemas] of Object.entries({ questions, answers })) {
  const options = { defaultNonNullable: false };
  const types = await openapiTS({ ...document, components: { schemas } }, options);
  await writeFile(join(folder, `${name}.d.ts`), astToString(types));
}
