// Whether a start may try to take a record's code with nobody watching. The take itself then stops at anything that
// it would overwrite.
import type { Seen } from "../standing/checkout.ts";
import { wantedCode } from "../standing/code.ts";
import type { Standing } from "../standing/standing.ts";

export interface TakeFacts extends Seen {
  standing: Pick<Standing, "state" | "choices">;
  /** One of this person's devices signed both the words and the code. */
  isOwn: boolean;
  /** The code has been in this checkout. If it is gone, somebody meant that. */
  hasHadCode: boolean;
}

export function mayTakeUnasked({ work, here, standing, isOwn, hasHadCode }: TakeFacts): boolean {
  const isOnBranch = work.branch !== undefined && work.branch === here.branch;
  // Code that is older than the words may be what its author has since thrown away.
  const isCurrent = !wantedCode(work, here)?.is_outdated;
  const canBeTaken = standing.choices.some((choice) =>
    choice.record === work.record && /^(take|merge)$/.test(choice.do)
  );
  return isOwn && isOnBranch && isCurrent && !hasHadCode && /^(waiting|here)$/.test(standing.state) && canBeTaken;
}
