// Advice as shell commands. Every value is quoted, since most come from a record.
import { Advice } from "../advice.ts";
import { oneLine, shellWord } from "../text.ts";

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
