const PROGRESS = /^(remote: )?(\w+ \w+: +\d|Total \d|Delta compression)|^(remote:)?$/;

/** A URL's user, password and query may each be a credential. */
export function withoutCredentials(text: string): string {
  return text.replace(/(:\/\/)[^\s/]*@/g, "$1").replace(/(:\/\/[^\s?'"]{1,2048})\?[^\s'"]*/g, "$1");
}

/** Git's last words, fit for a message or a state file. They are shown to people, and decide nothing. */
export function whatGitSaid(output: string): string {
  const lines = output.split(/[\r\n]/).map((line) => line.trim()).filter((line) => !PROGRESS.test(line));
  return withoutCredentials(lines.slice(-12).join("\n")).slice(0, 2000);
}
