import { cpSync, existsSync, readdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import process from "node:process";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { condaPrograms } from "../../scripts/lib/conda.js";
import { ROOT } from "../support/shared.ts";
import { World } from "../support/world.ts";
import { holdAll, holdHandsOff, holdHooks, holdJourney, pair } from "./way.ts";

/** The files of this checkout as a repository of their own, with no node_modules. */
const origin = new World().machine("origin");
for (const path of origin.at(ROOT).git("-c", "safe.directory=*", "ls-files", "-co", "--exclude-standard").split("\n")) {
  if (existsSync(join(ROOT, path))) cpSync(join(ROOT, path), origin.path(path));
}
origin.git("init", "-q", "-b", "main");
origin.commit();
const [packed] = Object.values(origin.exec(["npm", "pack", "--json", "--pack-destination", origin.home]).json);

const SOURCES = { "the tarball": join(origin.home, packed.filename), "a git URL": `git+file://${origin.dir}` };

test("the package holds the bundle, its types and its licences, and depends on nothing", () => {
  const paths = packed.files.map(({ path }) => path);
  const isCode = (path) => /^dist\/(chunks\/.*\.js|types\/.*\.d\.ts)$/.test(path);
  assert.equal(paths.filter((path) => !isCode(path)).sort(), [
    "LICENSE",
    "README.md",
    "dist/NOTICES.txt",
    "dist/core.js",
    "dist/index.js",
    "dist/majordomus.cjs",
    "dist/majordomus.js",
    "package.json",
  ]);
  assert.is(JSON.parse(origin.read("package.json")).dependencies, undefined);
  for (const name of ["valibot", "hash-wasm", "curve25519-dalek"]) assert.match(origin.read("dist/NOTICES.txt"), name);
});

for (const version of ["20", "26"]) {
  const node = process.versions.node.startsWith(`${version}.`)
    ? dirname(process.execPath)
    : condaPrograms(`nodejs=${version}`);

  const machinesWith = (prepare) => {
    const [world, ...machines] = pair(node, process.env.PATH);
    for (const machine of machines) {
      const prefix = join(machine.home, "npm");
      Object.assign(machine.env, {
        PATH: `${prefix}/bin:${machine.env.PATH}`,
        npm_config_prefix: prefix,
        npm_config_offline: "true",
        npm_config_update_notifier: "false",
      });
      assert.match(machine.exec(["node", "--version"]).stdout, `v${version}.`);
      prepare(machine, prefix);
    }
    return [world, ...machines];
  };

  for (const [name, source] of Object.entries(SOURCES)) {
    test(`Node ${version}: npm install -g from ${name}`, () =>
      holdAll(...machinesWith((machine, prefix) => {
        const { status, stderr } = machine.exec(["npm", "install", "-g", source]);
        assert.is(status, 0, stderr);
        assert.not(readdirSync(join(prefix, "lib", "node_modules", "majordomus-continuity")).includes("node_modules"));
        machine.command = ["majordomus"];
      })));

    test(`Node ${version}: npx from ${name}, with hooks that outlive its cache`, () => {
      const words = source.startsWith("git+") ? [source] : ["--package", source, "majordomus"];
      const [world, laptop, desktop] = machinesWith((machine) => machine.command = ["npx", "--yes", ...words]);
      holdJourney(laptop, desktop);
      desktop.json("capture install --provider claude-code");
      rmSync(join(desktop.home, ".npm"), { recursive: true });
      desktop.command = [join(desktop.home, ".local/share/majordomus/bin/majordomus")];
      holdHooks(world, desktop);
      holdHandsOff(world, desktop, laptop);
    });
  }
}

test.run();
