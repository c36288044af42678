// Makes a bundled module's code one function, which src/host/compiled-scripts.ts cuts out and runs from compiled code.
// For Deno and for the library, the script is still a module with the same exports.
import { createHash } from "node:crypto";
import { CODE_BEGINS, CODE_ENDS } from "../../src/host/compiled-scripts.ts";

/**
 * A megabyte of ASCII is read in less than half the time. esbuild leaves other characters only in patterns, where an
 * escape means the same. Use `String.raw` for nothing else.
 */
const inAscii = (code) =>
  code.replace(/[^\0-\x7f]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);

/** `result` is esbuild's, for code that finds `require`, its URL and other scripts by the function's three arguments. */
export function asFunction(result, banner, require) {
  const [{ path, text }] = result.outputFiles;
  const { 0: statement, 1: list, index } = [...text.matchAll(/export\s*\{([^}]*)\};/g)].at(-1);
  const exported = list.split(",").map((pair) => pair.trim().split(/\s+/));
  const names = exported.map((words) => words.at(-1));
  const members = exported.map(([local], at) => `${names[at]}:${local}`);
  const code = inAscii(
    `"use strict";${text.slice(0, index)}return{${members}};${text.slice(index + statement.length)}`,
  );
  const digest = createHash("sha256").update(code).digest("hex").slice(0, 16);
  const chunks = Object.keys(result.metafile.inputs).flatMap((input) => /^chunk:(.*)/.exec(input)?.[1] ?? []).sort();
  const imports = chunks.map((name) => `${name}: () => import("./${name}.js")`).join(", ");
  const whole = `${banner}
const code = ${CODE_BEGINS}${digest}*/(async function (require, __url, __chunk) {${code}})${CODE_ENDS};
const { ${names.map((name, at) => `${name}: $${at}`).join(", ")} } =
  await code(${require}, import.meta.url, (name) => ({ ${imports} })[name]());
export { ${names.map((name, at) => `$${at} as ${name}`).join(", ")} };
`;
  return { ...result, outputFiles: [{ path, text: whole }] };
}
