// Each file of sections/ default-exports `async ({ runs }) => markdown`. A page of docs/ holds that text between
// `<!-- bench NAME -->` and `<!-- /bench -->`.
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import process from "node:process";
import { parseArgs } from "node:util";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { write: { type: "boolean" }, runs: { type: "string", default: "5" } },
});
const sections = readdirSync(new URL("sections", import.meta.url)).map((file) => basename(file, ".js")).sort();
const runs = Number(values.runs);
if (positionals.some((name) => !sections.includes(name)) || !(runs >= 1)) {
  console.error(`Usage: scripts/bench [--write] [--runs N] [${sections.join("|")}]...`);
  process.exit(2);
}

function write(name, markdown) {
  const marked = new RegExp(`(<!-- bench ${name} -->)[^]*?(<!-- /bench -->)`);
  const page = readdirSync("docs", { recursive: true }).map((file) => join("docs", file))
    .find((path) => path.endsWith(".md") && marked.test(readFileSync(path, "utf8")));
  if (!page) return console.error(`No page of docs/ has the mark <!-- bench ${name} -->, so that table is not kept.`);
  writeFileSync(
    page,
    readFileSync(page, "utf8").replace(marked, (_, open, close) => `${open}\n\n${markdown}\n\n${close}`),
  );
}

if (positionals.length === 1) {
  const [name] = positionals;
  const { default: measure } = await import(`./sections/${name}.js`);
  const markdown = (await measure({ runs })).trim();
  console.log(`## ${name}\n\n${markdown}\n`);
  if (values.write) write(name, markdown);
} else {
  // Each section gets a process of its own. One that has grown large is slow to start others, and that delay would be
  // added to both sides of every later ratio.
  const again = [...process.execArgv, process.argv[1], `--runs=${runs}`, ...values.write ? ["--write"] : []];
  for (const name of positionals.length > 0 ? positionals : sections) {
    const { status } = spawnSync(process.execPath, [...again, name], { stdio: "inherit" });
    if (status !== 0) process.exit(status ?? 1);
  }
}
