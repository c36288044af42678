import { holdsSecretShape } from "../../core/record/portability.ts";
import { clip } from "../../core/text.ts";

const PROGRESS = /^(remote: )?(\w+ing (objects|deltas|connectivity): +\d|Total \d|Delta compression)|^(remote:)?$/;

/** A password pasted with a bare slash in it is told from a port by not being a number. */
const LOGIN = /:\/\/(?:[^\s/:@[]*:(?!\d+\/)\S{0,512}@|[^\s/]*@)/g;

/** A URL's user, password and query may each be a credential. */
export function withoutCredentials(text: string): string {
  return text.replace(LOGIN, "://").replace(/(:\/\/[^\s?'"]{1,2048})\?[^\s'"]*/g, "$1");
}

/** Git's last words, fit for a message or a state file. They are shown to people, and decide nothing. */
export function whatGitSaid(output: string): string {
  const lines = output.split(/[\r\n]/).map((line) => line.trim()).filter((line) => !PROGRESS.test(line));
  // A remote's hook may quote the credential that it refuses.
  const shown = lines.slice(-12).map(withoutCredentials)
    .map((line) => holdsSecretShape(line) ? "(a line that holds a credential)" : line);
  return clip(shown.join("\n"), 2000);
}
