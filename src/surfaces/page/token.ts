// The token comes in the address that `serve` prints. It is kept for this origin, so a reload and other tabs have it too.
// A cookie would not do: it goes to every port of the machine.

const KEY = "token";

/** Takes the token out of the address, if it is there. */
export function keepToken(): void {
  const token = /^#token=(\w+)$/.exec(location.hash)?.[1];
  if (!token) return;
  localStorage.setItem(KEY, token);
  history.replaceState(history.state, "", location.pathname + location.search);
}

export const authorization = (): Record<string, string> => ({ Authorization: `Bearer ${localStorage.getItem(KEY)}` });
