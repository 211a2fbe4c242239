// Calls a JavaScript module's `run(payload)`, and prints what it returns.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const reply = process.stdout.write.bind(process.stdout);
// What the module prints is not its reply.
process.stdout.write = process.stderr.write.bind(process.stderr);

const { run } = await import(pathToFileURL(process.argv[2]).href);
const result = await run(JSON.parse(readFileSync(0, "utf8")));
reply(JSON.stringify(result ?? null), () => process.exit());
