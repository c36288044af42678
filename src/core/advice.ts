// What a person can do next, as values, and each as a command that works when pasted. Every value in a command is
// quoted, since most come from a record.
import * as v from "valibot";
import { oneLine, shellWord } from "./text.ts";

export const Advice = v.variant("do", [
  v.object({ do: v.literal("resume"), record: v.string(), accept_source: v.optional(v.boolean()) }),
  v.object({ do: v.literal("dismiss"), record: v.string() }),
  v.object({ do: v.literal("trust"), record: v.string() }),
  v.object({ do: v.literal("sync"), remote: v.optional(v.string()) }),
  v.object({
    do: v.literal("start"),
    title: v.string(),
    scope: v.optional(v.array(v.string())),
    profile: v.optional(v.string()),
  }),
  /** `branch` is given when the remote's fetch settings leave that branch out. */
  v.object({
    do: v.literal("fetch"),
    remote: v.optional(v.string()),
    branch: v.optional(v.string()),
    unshallow: v.optional(v.boolean()),
  }),
  v.object({ do: v.literal("pull") }),
  v.object({ do: v.literal("merge"), commit: v.string() }),
  v.object({ do: v.literal("switch"), branch: v.string(), create_at: v.optional(v.string()) }),
  v.object({ do: v.literal("take"), record: v.optional(v.string()), remote: v.optional(v.string()) }),
  /** With `paths`, those files though they are ignored. */
  v.object({ do: v.literal("stash"), paths: v.optional(v.array(v.string())) }),
  /** Makes a branch at HEAD, or gives the branch `rename` that name. */
  v.object({ do: v.literal("branch"), name: v.string(), rename: v.optional(v.string()) }),
  v.object({ do: v.literal("join"), branch: v.string() }),
  v.object({ do: v.literal("cd"), folder: v.string() }),
]);
export type Advice = v.InferOutput<typeof Advice>;

/** The command that resumes. Someone who ran `arrive` is sent back to it, so that they get the briefing too. */
export type ResumeBy = "continuity resume" | "arrive";

/** A name goes after `--` unless it is plainly no option. */
const operand = (name: string): string => shellWord(name) === name ? name : `-- ${shellWord(name)}`;

const joined = (...words: (string | false | undefined)[]): string => words.filter(Boolean).join(" ");

function startCommand({ title, scope, profile }: Advice & { do: "start" }): string {
  const flags = [scope && `--scope=${shellWord(scope.join(","))}`, profile && `--profile=${shellWord(profile)}`];
  const name = oneLine(title);
  const words = name.startsWith("-") ? [...flags, "--", shellWord(name)] : [shellWord(name), ...flags];
  return joined("majordomus start", ...words);
}

export function commandFor(advice: Advice, resumeBy: ResumeBy = "continuity resume"): string {
  switch (advice.do) {
    case "resume":
      return joined("majordomus", resumeBy, "--record", advice.record, advice.accept_source && "--accept-source");
    case "dismiss":
      return `majordomus continuity dismiss ${advice.record}`;
    case "trust":
      return `majordomus continuity trust add --record ${advice.record}`;
    case "sync":
      return joined("majordomus continuity sync", advice.remote && `--remote ${shellWord(advice.remote)}`);
    case "start":
      return startCommand(advice);
    case "fetch": {
      const { remote, branch, unshallow } = advice;
      const refspec = branch && shellWord(`refs/heads/${branch}:refs/remotes/${remote}/${branch}`);
      return joined("git fetch", unshallow && "--unshallow", remote && operand(remote), refspec);
    }
    case "pull":
      return "git pull --ff-only";
    case "merge":
      return `git merge --ff-only ${advice.commit}`;
    case "switch":
      return advice.create_at
        ? `git switch --create=${shellWord(advice.branch)} ${advice.create_at}`
        : `git switch ${operand(advice.branch)}`;
    case "take": {
      const { record, remote } = advice;
      return joined(
        "majordomus arrive --take",
        record && `--record ${record}`,
        remote && `--remote ${shellWord(remote)}`,
      );
    }
    case "stash":
      return advice.paths
        ? `git stash push --all -- ${advice.paths.map((path) => shellWord(`:(top,literal)${path}`)).join(" ")}`
        : "git stash push --include-untracked";
    case "branch":
      return joined("git branch", advice.rename && `--move ${operand(advice.rename)}`, shellWord(advice.name));
    case "join":
      return `git merge --autostash --no-edit ${operand(advice.branch)}`;
    case "cd":
      return `cd ${/^[\w/.-]+$/.test(advice.folder) ? advice.folder : shellWord(advice.folder)}`;
  }
}
