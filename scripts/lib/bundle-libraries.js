// Keeps each heavy library in a script of its own, which is read only when a module that imports it first runs.
import { basename, relative, resolve } from "node:path";
import { pathToFileURL } from "node:url";

/**
 * Each script in dist/chunks, with the packages or generated files that it holds. To load another library lazily, name
 * it here and import it as usual. Libraries may share a script: all of it is parsed, but only the one asked for runs.
 */
export const LIBRARIES = {
  age: ["age-encryption", "@noble/curves", "@scure/base"],
  arguments: ["cmd-ts"],
  crate: ["crate.generated.ts"],
  handovers: ["markdown-it", "@secretlint/secretlint-rule-preset-recommend"],
  servers: ["@modelcontextprotocol/sdk", "hono", "@hono/node-server", "assets.generated.ts"],
  yaml: ["yaml"],
};

const isFile = (specifier) => specifier.startsWith(".");

/** A file goes by its name alone, so that it can move. */
const nameOf = (specifier) => isFile(specifier) ? basename(specifier) : specifier;

const belongsTo = (specifier, library) => `${nameOf(specifier)}/`.startsWith(`${library}/`);

const scriptOf = (specifier) =>
  Object.keys(LIBRARIES).find((script) => LIBRARIES[script].some((library) => belongsTo(specifier, library)));

/**
 * What is bundled in a library's place. A plain `import` of the script would be hoisted to the top of the bundle and run
 * for every command. With `await`, esbuild runs it together with the first module that needs it.
 */
async function standIn(specifier, chunks) {
  const members = Object.keys(await import(isFile(specifier) ? pathToFileURL(specifier).href : specifier));
  return [
    `const library = await (await import("${chunks}/${scriptOf(specifier)}.js")).default["${nameOf(specifier)}"]();`,
    "const pick = (member) => library[member];",
    ...members.map((member, at) =>
      `const m${at} = /* @__PURE__ */ pick("${member}"); export { m${at} as "${member}" };`
    ),
  ].join("\n");
}

/** The plugin for a script that finds dist/chunks at `chunks`. It adds each library module that it meets to `met`. */
export const lazyLibraries = (chunks, met) => ({
  name: "lazy-libraries",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /./, namespace: "library" }, ({ path }) => ({ path, external: true }));
    onResolve({ filter: /./, namespace: "file" }, ({ path, resolveDir }) => {
      if (!scriptOf(path)) return null;
      return { path: isFile(path) ? `./${relative(".", resolve(resolveDir, path))}` : path, namespace: "library" };
    });
    onLoad({ filter: /./, namespace: "library" }, async ({ path }) => {
      met.add(path);
      return { contents: await standIn(path, chunks) };
    });
  },
});

/** The source of one of the `LIBRARIES`: a function that loads each of its modules among `met`. */
export function librarySource(script, met) {
  const held = [...met].filter((specifier) => scriptOf(specifier) === script).sort();
  // A name that matches nothing is misspelt or renamed, and its library would weigh on every command.
  const unused = LIBRARIES[script].find((library) => !held.some((specifier) => belongsTo(specifier, library)));
  if (unused) throw new Error(`Nothing imports ${unused}. Correct LIBRARIES in scripts/lib/bundle-libraries.js.`);
  return `export default { ${held.map((specifier) => `"${nameOf(specifier)}": () => import("${specifier}")`)} };`;
}
