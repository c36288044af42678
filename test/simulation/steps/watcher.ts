// What happens with hands-off on while nobody types a command.
export const WATCHER_STEPS = {
  /** The watcher looks at this checkout, if it has it in its care. After `killed`, the lid closes on that round. */
  round(simulation, actor) {
    if (simulation.watched.includes(actor)) simulation.round(actor);
  },
  /** Once all is quiet the person starts a session here, to go on with what they did in the `other` checkout. */
  "take-over": (simulation, actor, other) => simulation.arrival.takeOver(actor, simulation.cast.actors[other]),
};
