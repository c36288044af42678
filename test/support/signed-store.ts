// A clone whose store is filled with records signed in the test, which is faster than a clone for each device.
import { merge, MESH, meshOf, signer, tamper, team } from "./journey.ts";
import { body } from "./world.ts";

/** Gives the clone, labelled `laptop`, with a trusted `desktop` and `sandbox`, and an untrusted `visitor`. */
export async function signedStore() {
  const [, laptop] = team("laptop");
  const keys = await Promise.all(["desktop", "sandbox"].map(async (label) => (await signer(label, laptop)).key));
  laptop.commit({ [MESH]: meshOf(laptop.key, ...keys) });
  merge(laptop);
  let minutesAgo = 600;
  const device = async (label) => {
    const { sign } = await signer(label, laptop);
    /** Puts a record in the store, a minute after the one before. The options are those of `sign`. */
    return async (next, options) => {
      const at = `${new Date(Date.now() - minutesAgo-- * 60_000).toISOString().slice(0, 19)}Z`;
      const record = await sign({ text: body("Begun.", next), at, ...options });
      tamper(laptop, [record.file]);
      return record;
    };
  };
  const [desktop, sandbox, visitor] = await Promise.all(["desktop", "sandbox", "visitor"].map(device));
  return { laptop, desktop, sandbox, visitor };
}
