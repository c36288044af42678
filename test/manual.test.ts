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
const alike = (text) => text.replace(/\b(\d{8}T\d{6}Z|\d{4}-\d\d-\d\d|[0-9a-f]{7,}|just now|\d+ minutes? ago)\b/g, "…");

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
  // On a busy machine the briefing comes at the hook after the start, under a line that says so.
  const [, excerpt] = /^(# On the laptop:[^]*?)\n# Codex goes on/m.exec(
    printed.replace(/^The fetch that began.*\n/m, ""),
  );
  assert.is(alike(excerpt), alike(transcript));
  assert.match(printed, /Back on the laptop[^]*> Credit notes are rounded too[^]*export const creditOf/);
});

test("the README's install, then the guides' commands, work as written", () => {
  const { machine, type } = reader();
  const [install, setUp] = blocks("README.md", "sh")[1].split("\n");
  type(install, ROOT);
  machine.commit({ ".claude/settings.json": "{}\n" });
  type(setUp);
  assert.match(machine.at(machine.home).read(".claude/settings.json"), "SessionStart");
  for (const guide of ["docs/getting-started.md", "docs/daily-use.md"]) {
    assert.match(type(blocks(guide, "sh").join("")), /Published record[^]*Cover credit notes/);
  }
  assert.match(type(blocks("docs/people.md", "sh").join("")), /^ {2}mjsecret1\w+$/m);
  assert.match(type(blocks("docs/teams.md", "sh").join("")), /^OK: \d+ records admitted/m);
  assert.is(machine.json("continuity trust list").keys.length, 2);
});

const PAGES = [
  "README.md",
  "CHANGELOG.md",
  ...readdirSync(join(ROOT, "docs"), { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".md")).map((name) => `docs/${name}`),
];

const withoutCode = (path) => page(path).replace(/^```[^]*?^```$/gm, "");

/** The anchors that GitHub gives to a page's headings. */
const anchors = (path) =>
  [...withoutCode(path).matchAll(/^#+ (.*)$/gm)]
    .map(([, heading]) => heading.toLowerCase().replace(/[^\w -]/g, "").replaceAll(" ", "-"));

function resolves(path, link) {
  const [file, anchor] = link.split("#");
  const target = file ? join(dirname(path), file) : path;
  if (!existsSync(join(ROOT, target))) return false;
  return anchor === undefined || anchors(target).includes(anchor);
}

test("every relative link leads to a file, and to a heading if it names one", () => {
  const broken = PAGES.flatMap((path) =>
    (withoutCode(path).match(/(?<=\]\()(?!https?:)[^)]+/g) ?? [])
      .filter((link) => !resolves(path, link)).map((link) => `${path}: ${link}`)
  );
  assert.equal(broken, []);
});

test("every script and every path of the source that a page names is there", () => {
  const missing = PAGES.flatMap((path) =>
    (page(path).match(/(?<=`)(scripts\/[\w-]+|src\/(core|host|workspace|agents|features|surfaces)[\w/.-]*)/g) ?? [])
      .filter((target) => !existsSync(join(ROOT, target))).map((target) => `${path}: ${target}`)
  );
  assert.equal(missing, []);
});

test.run();
