// The library's declarations. They import nothing from outside the package.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative, resolve } from "node:path";
import { exposedOperations, idOf, jsonSchemaOf } from "../../src/surfaces/exposure.ts";

const OPERATIONS = "surfaces/library/operations.ts";
const OWN_IMPORT = /"(\.[^"]+)\.ts"/g;

const noted = (description, text) => description ? `/** ${description.replaceAll("*/", "*\\/")} */\n${text}` : text;
const block = (members) => `{\n${members.join("\n").replace(/^/gm, "  ")}\n}`;

function objectType({ properties = {}, required = [], additionalProperties }) {
  const members = Object.entries(properties).map(([name, schema]) =>
    noted(schema.description, `${name}${required.includes(name) ? "" : "?"}: ${typeOf(schema)};`)
  );
  if (members.length > 0) return block(additionalProperties ? [...members, "[member: string]: unknown;"] : members);
  return `Record<string, ${additionalProperties === false ? "never" : typeOf(additionalProperties ?? {})}>`;
}

/** A JSON Schema as a TypeScript type. */
function typeOf(schema) {
  const [values, choices] = ["const" in schema ? [schema.const] : schema.enum, schema.anyOf ?? schema.oneOf];
  if (values) return values.map((value) => JSON.stringify(value)).join(" | ");
  if (choices) return choices.map(typeOf).join(" | ");
  if (schema.type === "array") return `Array<${typeOf(schema.items)}>`;
  if (schema.type === "object") return objectType(schema);
  return schema.type === "integer" ? "number" : schema.type ?? "unknown";
}

async function operationTypes() {
  const members = (await exposedOperations()).map((operation) => {
    const sides = ["input", "output"].map((side) => `${side}: ${typeOf(jsonSchemaOf(operation[side], side))};`);
    return noted(operation.summary, `"${idOf(operation)}": ${block(sides)};`);
  });
  return `/** By its id, what each operation takes and gives. */\nexport interface Operations ${block(members)}\n`;
}

/** By path in dist/types, the declarations of `entries` and of all that those refer to. */
export async function declarations(entries) {
  const folder = mkdtempSync(join(tmpdir(), "majordomus-types-"));
  try {
    const compilerOptions = { noEmit: false, declaration: true, emitDeclarationOnly: true, noCheck: true, types: [] };
    const project = {
      extends: resolve("tsconfig.json"),
      compilerOptions: { ...compilerOptions, rootDir: resolve("src"), outDir: folder },
      files: entries.map((path) => resolve(path)),
      include: [],
    };
    writeFileSync(join(folder, "tsconfig.json"), JSON.stringify(project));
    execFileSync("node_modules/.bin/tsc", ["-p", folder], { stdio: "inherit" });
    const files = new Map();
    const sources = new Set(entries.map((path) => relative("src", path)));
    for (const source of sources) {
      const path = source.replace(/\.ts$/, ".d.ts");
      const text = source === OPERATIONS ? await operationTypes() : readFileSync(join(folder, path), "utf8");
      for (const [, name] of text.matchAll(OWN_IMPORT)) sources.add(join(dirname(source), `${name}.ts`));
      files.set(join("dist/types", path), text.replace(OWN_IMPORT, `"$1.js"`));
    }
    return files;
  } finally {
    rmSync(folder, { recursive: true });
  }
}
