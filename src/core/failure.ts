// How a command fails, and the exit status that it then has.

/** Exit statuses, shared by every command. */
export const EXIT = { done: 0, usage: 2, declined: 10, drift: 11, missing: 12, internal: 13, state: 15 } as const;

export type FailureKind = Exclude<keyof typeof EXIT, "done">;

/** A fault that a person can act on. The message names the cause, then the remedy, and never repeats a secret. */
export class Failure extends Error {
  override readonly name = "Failure";
  readonly kind: FailureKind;
  readonly code: string;

  constructor(kind: FailureKind, code: string, message: string, options?: ErrorOptions) {
    super(message, options);
    this.kind = kind;
    this.code = code;
  }

  /** Each script of dist has its own copy of this class. */
  static override [Symbol.hasInstance](value: unknown): value is Failure {
    return value instanceof Error && value.name === "Failure";
  }
}

/** Any thrown value as a `Failure`, so that every surface reports one shape. */
export function asFailure(error: unknown): Failure {
  if (error instanceof Failure) return error;
  const said = error instanceof Error ? error.message : String(error);
  const message = `${said.split("\n")[0]}. Run the command again with MAJORDOMUS_DEBUG=1 to see where.`;
  return new Failure("internal", "internal", message, { cause: error });
}
