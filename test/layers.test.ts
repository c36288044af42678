import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { VERSION } from "../src/core/version.ts";
import { ROOT } from "./support/shared.ts";

/** A layer imports only itself and those before it. Entry points, directly in src, come last. */
const LAYERS = ["core", "host", "providers", "operations", "surfaces"];
const rank = (path) => path.includes("/") ? LAYERS.indexOf(path.split("/")[0]) : LAYERS.length;

const sources = readdirSync(join(ROOT, "src"), { recursive: true })
  .filter((path) => path.endsWith(".ts") && !path.endsWith(".generated.ts"))
  .map((path) => ({ path, text: readFileSync(join(ROOT, "src", path), "utf8") }));

const importsOf = (text) => [...text.matchAll(/(?:\bfrom |\bimport ?\(?)"([^"\s]+)"/g)].map(([, name]) => name);

function wrongWay({ path, text }) {
  const own = importsOf(text).filter((name) => name.startsWith(".")).map((name) => join(dirname(path), name));
  return own.filter((target) => rank(path) < 0 || rank(target) > rank(path)).map((target) =>
    `${path} imports ${target}`
  );
}

function tiedToRuntime({ path, text }) {
  const code = text.replace(/\/\*[^]*?\*\/|\/\/ .*/g, "");
  const uses = [
    ...importsOf(code).filter((name) => name.startsWith("node:")),
    ...code.match(/\b(Deno|process|Buffer)\.\w/g) ?? [],
  ];
  return path.startsWith("core/") ? uses.map((use) => `${path} uses ${use}`) : [];
}

test("imports run one way", () => {
  assert.is(wrongWay({ path: "host/a.ts", text: `await import("../operations/b.ts")` }).length, 1);
  assert.equal(sources.flatMap(wrongWay), []);
});

test("the core needs no runtime", () => {
  assert.is(tiedToRuntime({ path: "core/a.ts", text: `import fs from "node:fs"; process.exit();` }).length, 2);
  assert.equal(sources.flatMap(tiedToRuntime), []);
});

test("records name the package's version", () => {
  assert.is(VERSION, JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8")).version);
});

test.run();
