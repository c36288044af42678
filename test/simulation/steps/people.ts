// Pairing and removing. Each of these steps changes one machine, and sends nothing.
import { introductions } from "../cast.ts";
import { ensure } from "../guarantees/breach.ts";

export const PEOPLE_STEPS = {
  pair(simulation, actor, other) {
    if (other !== actor.device) simulation.command(actor, ["pair", introductions[other].code]);
  },
  /** Knows the `other` device as that of a teammate with this name. */
  "pair-teammate"(simulation, actor, name, other) {
    if (simulation.model.isOwn(actor.device, other)) return;
    simulation.command(actor, ["pair", "--teammate", name, introductions[other].code]);
  },
  /** `other` is one of this person's devices, or a teammate's name. */
  unpair(simulation, actor, other) {
    const { own, teammates } = simulation.model.now.people[actor.device];
    if (own.has(other) || [...teammates.values()].includes(other)) {
      simulation.command(actor, ["pair", "--remove", other]);
    }
  },
  /** For a written story: these are the device's other devices. The model is held to that, and the product to the model. */
  counts({ model }, { device }, ...others) {
    const own = [...model.now.people[device].own].sort().join();
    ensure(own === others.sort().join(), "other devices count", `${device} has ${own}`);
  },
};
