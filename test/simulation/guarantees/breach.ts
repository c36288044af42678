/** A guarantee was broken. Two stories show the same fault when their breaches have the same `kind`. */
export class Breach extends Error {
  constructor(kind, details) {
    super(`${kind}: ${details}`);
    this.kind = kind;
  }
}

export function ensure(holds, kind, details) {
  if (!holds) throw new Breach(kind, details);
}

export const ensureNone = (found, kind, details) => ensure(found.length === 0, kind, `${details}: ${found.join(", ")}`);
