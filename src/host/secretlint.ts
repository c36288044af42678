// secretlint's recommended scanners, run directly. Its engine would obey a disable comment in the text, and its
// profiler keeps every mark for the life of the process.
import { rules } from "@secretlint/secretlint-rule-preset-recommend";
import { isLogin } from "../core/screening/unmarked.ts";
import { isPlaceholder } from "../core/screening/values.ts";

type Scanner = typeof rules[number];
type Context = Parameters<Scanner["create"]>[0];
type Source = Parameters<NonNullable<ReturnType<Scanner["create"]>["file"]>>[0];

export const SCANNERS: readonly Scanner[] = rules.filter(({ meta }) => !meta.id.endsWith("filter-comments"));

/** secretlint takes `postgres://app:<password>@db` for a leak. */
function isExample(reported: string): boolean {
  const authority = /:\/\/([^/]*@.*)/.exec(reported)?.[1];
  return authority === undefined ? isPlaceholder(reported) : !isLogin(authority);
}

/** Where the scanner finds a credential. Its own messages repeat the value, so none is built. */
export async function scan(scanner: Scanner, content: string): Promise<{ what: string; offset: number }[]> {
  const what = `a credential that secretlint's ${scanner.meta.id.split("-rule-")[1]} rule knows`;
  const ranges: (readonly [number, number])[] = [];
  const context = {
    createTranslator: () => () => undefined,
    report: ({ range }: Parameters<Context["report"]>[0]) => ranges.push(range),
  };
  await scanner.create(context as unknown as Context, {}).file?.({ content, ext: "" } as Source);
  return ranges.filter((range) => !isExample(content.slice(...range))).map(([offset]) => ({ what, offset }));
}
