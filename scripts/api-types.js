// Writes the types of the server's API, from the OpenAPI document that the binary prints.

import { execFileSync } from "node:child_process";
import { mkdir, writeFile } from "node:fs/promises";

import openapiTS, { astToString } from "openapi-typescript";

const document = execFileSync(process.env.CUTCARD ?? "target/debug/cutcard", ["openapi"]);
const types = await openapiTS(JSON.parse(String(document)), { defaultNonNullable: false });
await mkdir("target", { recursive: true });
await writeFile("target/openapi.d.ts", astToString(types));
