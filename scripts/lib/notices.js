// The licences of other people's code in what we ship.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** Of a package under a choice of licences, the MIT one. */
export function notice(folder, { name, version, license }) {
  const files = readdirSync(folder).filter((file) => /^licen[sc]e/i.test(file)).sort();
  const file = files.find((name) => /mit/i.test(name)) ?? files[0];
  const text = file ? readFileSync(join(folder, file), "utf8").replaceAll("\r", "").trim() : "It has no licence file.";
  return `==== ${name} ${version} (${license})\n\n${text}\n\n`;
}

/** For each npm package that has code in the outputs of esbuild's `metafiles`. */
export function packageNotices(metafiles) {
  const inputs = metafiles.flatMap(({ outputs }) => Object.values(outputs)).flatMap(({ inputs }) =>
    Object.keys(inputs)
  );
  const folders = new Set(inputs.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []));
  return [...folders].sort().map((folder) => notice(folder, JSON.parse(readFileSync(join(folder, "package.json")))))
    .join("");
}
