// Why code was not taken, and the way out of each. Nothing has been changed when one of these is given.
import type { Advice } from "../../core/advice.ts";
import { shownPath } from "../../core/carry/limits.ts";
import type { BranchObstacle, BranchState } from "../../core/carry/take.ts";
import { advising } from "../../core/plan/plan.ts";
import { oneLine, short } from "../../core/text.ts";
import type { TakeRefusal } from "./results.ts";

export type Obstacle =
  | { is: "stranger" | "missing" | "altered" | "invalid" | "index_locked" | "busy" }
  | { is: "unreachable"; detail: string }
  | { is: "base_missing"; commit: string }
  | { is: "forbidden"; files: string[] }
  | { is: "overwritten"; files: string[]; ignored: string[] }
  | { is: BranchObstacle; branchState: BranchState; files: string[] };

interface Refusing {
  record: string;
  branch?: string;
  /** The command that was refused. */
  again: Advice & { do: "take" };
}

const AGAIN_THERE = "Run majordomus leave --carry again on the other machine.";

function wording(obstacle: Obstacle, { record, branch = "", again }: Refusing): [message: string, ...Advice[]] {
  const name = oneLine(branch);
  const aside = `${branch}-before-${short(record)}`;
  switch (obstacle.is) {
    case "stranger":
      return ["Its signer is not one of your paired devices. Name the record if you mean to take it.", {
        ...again,
        record,
      }];
    case "missing":
      return [`The remote does not hold it: it was not sent, or was removed. ${AGAIN_THERE} Or give it up.`, {
        do: "dismiss",
        record,
      }];
    case "altered":
      return [`What the remote holds is not the code that was signed. ${AGAIN_THERE}`];
    case "invalid":
      return [`It is not sound code for the commit that its record names. ${AGAIN_THERE}`];
    case "unreachable":
      return [`It could not be fetched: ${obstacle.detail}`, again];
    case "base_missing": {
      const commit = short(obstacle.commit);
      return [`It builds on commit ${commit}, which no fetch brought. Push the branch from the other machine.`, again];
    }
    case "forbidden":
      return ["It would write outside the checkout, or into .git or .ai/local:"];
    case "overwritten": {
      const stash: Advice[] = obstacle.files.length > obstacle.ignored.length ? [{ do: "stash" }] : [];
      const paths = obstacle.ignored.map(shownPath);
      return [
        "It would overwrite work of this checkout's own in:",
        ...paths.length > 0 ? [{ do: "stash", paths } as const] : [],
        ...stash,
        again,
      ];
    }
    case "index_locked":
      return [
        "Git's index is locked. Let the other git command end, or remove the index.lock that a dead one left.",
        again,
      ];
    case "busy":
      return ["This checkout changed while the code was being prepared.", again];
    case "unfinished":
      return [`A ${obstacle.branchState.unfinished} is under way here. Finish it or abort it first.`, again];
    case "misnamed":
      return [`Git cannot make a branch named ${name} here. Rename it on the other machine, or the branch in its way.`];
    case "other_worktree":
      return [`The branch ${name} is checked out in another worktree.`, {
        do: "cd",
        folder: obstacle.branchState.worktree!,
      }, again];
    case "detached":
      return ["HEAD is detached, with commits that no branch holds. Keep them on one first.", {
        do: "branch",
        name: `before-${short(record)}`,
      }, again];
    case "ahead":
    case "diverged": {
      const cause = obstacle.is === "ahead"
        ? `${name} has commits here that the other machine lacked`
        : `${name} has diverged`;
      const heading = obstacle.files.length > 0 ? " Yours changes:" : "";
      const message = `The branch ${cause}. Set yours aside, take the code, then merge yours.${heading}`;
      return [
        message,
        { do: "branch", name: aside, rename: branch },
        { ...again, record },
        { do: "join", branch: aside },
      ];
    }
  }
}

export function refusalFor(obstacle: Obstacle, refusing: Refusing): TakeRefusal {
  const [message, ...advice] = wording(obstacle, refusing);
  const files = "files" in obstacle ? obstacle.files.map(shownPath) : [];
  return { code: `code_${obstacle.is}`, message, files, ...advising(advice) };
}
