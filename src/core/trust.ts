// Whose records count. A valid signature says who wrote a record; only this says whether to act on it.

export const TRUSTS = ["this_device", "trusted", "untrusted", "undeclared"] as const;
export type Trust = typeof TRUSTS[number];

export interface TrustList {
  /** There is a list at all. */
  declared: boolean;
  /** The policy is `tofu`. */
  everyKey: boolean;
  allowed: ReadonlySet<string>;
  /** Retired keys. This outranks the list and the policy. */
  retired: ReadonlySet<string>;
  /** This person's other devices. */
  mine: ReadonlySet<string>;
  ownKey?: string;
}

/** What everyone who holds the list makes of a key, this device's included. */
export function listedTrust(list: TrustList, key: string): Exclude<Trust, "this_device"> {
  if (list.retired.has(key)) return "untrusted";
  if (!list.declared) return "undeclared";
  return list.everyKey || list.allowed.has(key) ? "trusted" : "untrusted";
}

export function trustOf(list: TrustList, key: string): Trust {
  return key === list.ownKey ? "this_device" : listedTrust(list, key);
}
