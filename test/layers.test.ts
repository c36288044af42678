import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { VERSION } from "../src/core/version.ts";
import { OPERATIONS } from "../src/features/registry.ts";
import { ROOT } from "./support/shared.ts";

/** A layer imports only itself and those before it. Entry points, directly in src, come last. */
const LAYERS = ["core", "host", "providers", "workflows", "operations", "surfaces"];
const rank = (path) => path.includes("/") ? LAYERS.indexOf(path.split("/")[0]) : LAYERS.length;

const sources = readdirSync(join(ROOT, "src"), { recursive: true })
  .filter((path) => path.endsWith(".ts") && !path.endsWith(".generated.ts"))
  .map((path) => ({ path, text: readFileSync(join(ROOT, "src", path), "utf8") }));

const importsOf = (text) => [...text.matchAll(/(?:\bfrom |\bimport ?\(?)"([^"\s]+)"/g)].map(([, name]) => name);

function wrongWay(source) {
  const { path } = source;
  return ownImports(source).filter((to) => rank(path) < 0 || rank(to) > rank(path)).map((to) =>
    `${path} imports ${to}`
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

const ownImports = ({ path, text }) =>
  importsOf(text).filter((name) => name.startsWith(".")).map((name) => join(dirname(path), name));

/** One cycle among pairs of `[from, to]`, as the way round it. Undefined when there is none. */
function cycleIn(edges) {
  const cleared = new Set();
  const visit = (way) => {
    const at = way.at(-1);
    if (way.indexOf(at) < way.length - 1) return way.slice(way.indexOf(at)).join(" -> ");
    if (cleared.has(at)) return undefined;
    for (const [from, to] of edges) {
      const found = from === at && visit([...way, to]);
      if (found) return found;
    }
    cleared.add(at);
  };
  return edges.map(([from]) => visit([from])).find(Boolean);
}

const imports = sources.flatMap((source) => ownImports(source).map((target) => [source.path, target]));

/** Outside the host, only a server or an entry point may know its process, and none opens a file or runs git. */
function reachesOutside({ path, text }) {
  if (path.startsWith("host/")) return [];
  const allowed = /^(surfaces\/|main)/.test(path) ? /^node:(path|process|buffer|module)$/ : /^node:path$/;
  const builtIns = importsOf(text).filter((name) => name.startsWith("node:") && !allowed.test(name));
  const gitCalls = text.match(/\bgit\.(text|bytes|optional|attempt|spawn)\(/g) ?? [];
  return [...builtIns, ...gitCalls].map((use) => `${path} uses ${use}`);
}

test("no file imports itself, by any way round", () => {
  assert.is(cycleIn([["a", "b"], ["b", "c"], ["c", "b"]]), "b -> c -> b");
  assert.is(cycleIn(imports), undefined);
});

test("the folders of workflows form no cycle", () => {
  const folders = imports.filter((pair) => pair.every((path) => path.startsWith("workflows/")))
    .map((pair) => pair.map(dirname)).filter(([from, to]) => from !== to);
  assert.ok(folders.length > 0);
  assert.is(cycleIn(folders), undefined);
});

test("only the host touches files, processes and git", () => {
  const text = `import fs from "node:fs"; import { join } from "node:path"; git.text(["log"]);`;
  assert.is(reachesOutside({ path: "workflows/a.ts", text }).length, 2);
  assert.equal(sources.flatMap(reachesOutside), []);
});

test("workflows hold no schema", () => {
  const withSchemas = sources.filter(({ path, text }) => path.startsWith("workflows/") && text.includes(`"valibot"`));
  assert.equal(withSchemas.map(({ path }) => path), []);
});

test("each operation is at its command's path, and imports no other", () => {
  const shared = ["inputs", "operation", "registry"].map((name) => `operations/${name}.ts`);
  const commands = Object.keys(OPERATIONS).map((command) => `operations/${command.split(/ -*/).join("/")}.ts`);
  const present = sources.map(({ path }) => path).filter((path) => path.startsWith("operations/"));
  assert.equal(present.sort(), [...shared, ...commands].sort());
  assert.equal(imports.filter((pair) => pair.every((path) => commands.includes(path))), []);
});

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
