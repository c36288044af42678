// What befalls a device.
import { newWishes } from "../model/model.ts";

export const MISHAP_STEPS = {
  offline: ({ cast }, { device }) => cast.offline.add(device),
  online(simulation, { device }) {
    simulation.cast.offline.delete(device);
    for (const actor of simulation.watched) if (actor.device === device) simulation.round(actor);
  },
  /** Time passes for everyone. */
  sleep(simulation, _, hours) {
    simulation.cast.pass(hours * 3600);
    for (const actor of simulation.watched) simulation.round(actor);
    simulation.model.sessions.letGoAfter(hours, simulation.cast.offline);
  },
  /** Takes the step that follows on the line, and kills its first command just before that many writes. */
  killed(simulation, actor, writes, verb, ...args) {
    simulation.dieAt = Number(writes);
    simulation.take(actor, verb, args);
    simulation.dieAt = undefined;
  },
  /** The clone is lost with all that it held, and the device clones again. */
  reclone(simulation, { device }) {
    const { cast, model } = simulation;
    cast.offline.delete(device);
    model.wishes[device] = newWishes();
    model.sessions.forget(device);
    simulation.byHand(cast.actors[device], () => cast.actors[device].clone());
  },
};
