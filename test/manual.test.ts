// The commands that the README and the manual give are run, and their links are followed.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { ROOT } from "./support/shared.ts";
import { World } from "./support/world.ts";

const page = (path) => readFileSync(join(ROOT, path), "utf8");
const blocks = (path, kind) =>
  [...page(path).matchAll(new RegExp(`^\`\`\`${kind}\n([^]*?)^\`\`\`$`, "gm"))].map(([, text]) => text);

/** Ids and times differ from run to run. */
const alike = (text) => text.replace(/\b(\d{8}T\d{6}Z|\d{4}-\d\d-\d\d|[0-9a-f]{7,})\b/g, "…");

/** A clone in which a page's commands run as typed. */
function reader() {
  const machine = new World().clone("laptop");
  const prefix = join(machine.home, "npm");
  const env = { npm_config_prefix: prefix, npm_config_offline: "true", PATH: `${prefix}/bin:${machine.env.PATH}` };
  machine.git("config", "user.name", "test");
  machine.git("config", "user.email", "test@example.com");
  const type = (commands, cwd = machine.dir) => {
    const { status, stdout, stderr } = machine.exec(["sh", "-ec", commands], { env, cwd });
    assert.is(status, 0, `${commands}\n${stdout}${stderr}`);
    return stdout;
  };
  return { machine, type };
}

test("the README's transcript is what the demo prints", () => {
  const [demo] = blocks("README.md", "sh")[0].split("\n");
  const [transcript] = blocks("README.md", "console");
  const printed = reader().type(demo, ROOT);
  assert.is(alike(printed.slice(printed.indexOf("laptop$ majordomus leave"))), alike(transcript));
});

test("the README's install, then the guide and the sandbox's enrolment, work as written", () => {
  const { machine, type } = reader();
  const [install, setUp] = blocks("README.md", "sh")[1].split("\n");
  type(install, ROOT);
  machine.write(".claude/settings.json", "{}\n");
  type(setUp);
  assert.match(machine.read(".claude/settings.local.json"), "SessionStart");
  assert.match(type(blocks("docs/guide.md", "sh").join("")), /Published record[^]*Cover credit notes/);
  type(blocks("docs/security.md", "sh").join(""));
  assert.is(machine.json("continuity trust list").keys.length, 2);
});

test("every link and every path of the source that a page names is there", () => {
  const pages = [
    "README.md",
    "CHANGELOG.md",
    ...readdirSync(join(ROOT, "docs")).filter((name) => name.endsWith(".md")).map((name) => `docs/${name}`),
  ];
  const missing = pages.flatMap((path) =>
    [
      ...[...page(path).matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, target]) => join(dirname(path), target)),
      ...page(path).match(/(?<=`)(scripts\/[\w-]+|src\/(core|host|operations|providers|surfaces)[\w/.-]*)/g) ?? [],
    ].filter((target) => !existsSync(join(ROOT, target))).map((target) => `${path}: ${target}`)
  );
  assert.equal(missing, []);
});

test.run();
