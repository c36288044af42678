// Joining, removing and handing over, each in the settings that random days seldom reach. Patterns after a story
// are what it must have printed, so that it cannot pass by doing nothing.
import { test } from "uvu";
import * as assert from "uvu/assert";
import { describeFailure, runSteps, stepsOf } from "./story.ts";

function story(name, text, ...printed) {
  test(name, () => {
    const outcome = runSteps(stepsOf(text));
    if (outcome.breach) assert.unreachable(describeFailure(outcome));
    for (const pattern of printed) assert.match(outcome.transcript.join("\n"), pattern);
  });
}

const JOINED = `
  laptop pair newcomer
  newcomer pair laptop
  laptop sync
`;

const TEAMMATES = `
  laptop pair-teammate sam teammate
  teammate pair-teammate alex laptop
`;

story(
  "a device that pairs with one is known to all, and takes the private work of another",
  `
    desktop edit a
    desktop leave --private --carry
    ${JOINED}
    newcomer arrive --take
    newcomer counts laptop desktop tablet
    newcomer edit b
    newcomer leave --carry
    tablet arrive --take
    tablet counts laptop desktop newcomer
  `,
  /newcomer arrive --take[^]*Took the code[^]*tablet arrive --take[^]*Took the code/,
);

story(
  "a new device's first start takes the saves, though two devices have shared them",
  `
    laptop setup --hands-off
    desktop setup --hands-off
    desktop agent start
    desktop agent prompt
    desktop edit a
    desktop agent reply
    ${JOINED}
    outsider rewind letters 1
    desktop round
    laptop sync
    outsider replay letters
    newcomer setup --hands-off
    newcomer take-over desktop
  `,
  /owed: the code, with no command and zqq/,
);

story(
  "a device joins and is removed through a host that refuses letters",
  `
    forge refuse letters
    desktop edit a
    desktop leave --private --carry
    ${JOINED}
    newcomer arrive --take
    tablet sync
    tablet look
    tablet unpair newcomer
    tablet sync
    laptop sync
    laptop counts desktop tablet
  `,
  /Took the code/,
);

story(
  "old letters bring no removed device back, and pairing by hand does",
  `
    ${JOINED}
    desktop sync
    desktop unpair newcomer
    desktop sync
    tablet sync
    outsider rewind letters 2
    tablet sync
    outsider replay letters
    outsider reorder
    laptop sync
    laptop counts desktop tablet
    tablet counts laptop desktop
    tablet leave --private
    tablet pair newcomer
    tablet sync
    outsider replay letters
    desktop sync
    desktop counts laptop tablet newcomer
  `,
);

story(
  "pairing on a device that has not heard of a removal does not undo it",
  `
    laptop pair newcomer
    laptop unpair newcomer
    laptop sync
    desktop pair newcomer
    desktop sync
    laptop sync
    desktop counts laptop tablet
    laptop counts desktop tablet
  `,
);

story(
  "a device that only the removed one introduced is dropped",
  `
    tablet pair outsider
    outsider pair tablet
    tablet sync
    desktop sync
    desktop counts laptop tablet outsider
    laptop unpair tablet
    laptop sync
    desktop leave --private
    desktop counts laptop
    laptop counts desktop
    outsider arrive
    outsider leave
    desktop arrive
  `,
  /majordomus pair mj1/,
);

for (const [first, second] of [["laptop", "desktop"], ["desktop", "laptop"]]) {
  story(
    `two that remove each other are both refused by a third, which hears the ${first} first`,
    `
      laptop unpair desktop
      desktop unpair laptop
      ${first} sync
      tablet sync
      ${second} sync
      tablet sync
      tablet counts
      tablet pair laptop
      tablet sync
      tablet counts laptop
    `,
  );
}

story(
  "an outsider's own pairs and removals count for nobody",
  `
    outsider pair laptop
    outsider pair desktop
    outsider pair teammate
    outsider unpair desktop
    outsider sync
    laptop sync
    laptop counts desktop tablet
  `,
);

story(
  "a teammate who goes on from my work, and ends it, takes it from none of my devices",
  `
    ${TEAMMATES}
    laptop edit a
    laptop leave --carry
    teammate arrive --take
    teammate edit b
    teammate leave --carry
    desktop sync
    desktop look
    teammate done
    desktop arrive --take
  `,
  /desktop arrive --take[^]*Took the code/,
);

story(
  "work is handed over, accepted and handed back, whatever old letters say",
  `
    ${TEAMMATES}
    laptop edit a
    laptop leave --to sam --carry
    desktop sync
    teammate arrive --take
    teammate look
    teammate paste handed 1
    desktop sync
    outsider rewind letters 1
    desktop sync
    laptop sync
    laptop look
    teammate edit b
    teammate leave --to alex --carry
    desktop sync
    desktop arrive --take --record @teammate:handed
    teammate sync
  `,
  /teammate paste handed 1[^]*Took the code[^]*desktop arrive --take --record[^]*Took the code/,
);

story(
  "a hand-over waits under later saves, holds no quotation, and is not offered back once accepted",
  `
    laptop setup --hands-off
    desktop setup --hands-off
    teammate setup --hands-off
    ${TEAMMATES}
    laptop agent start
    laptop agent prompt
    laptop edit a
    laptop leave --to sam --carry
    laptop agent reply
    laptop edit b
    laptop round
    teammate agent start
    teammate agent prompt
    teammate agent reply
    teammate arrive --take --record @laptop:handed
    desktop take-over laptop
  `,
  /--record @laptop:handed[^]*Took the code/,
);

story(
  "a hand-over is declined on the teammate's second device, and another is taken back",
  `
    ${TEAMMATES}
    teammate pair newcomer
    newcomer pair teammate
    teammate sync
    laptop sync
    laptop edit a
    laptop leave --to sam --carry
    newcomer sync
    newcomer dismiss @laptop:handed
    newcomer sync
    outsider replay letters
    teammate sync
    laptop sync
    laptop leave --to sam
    laptop done
    teammate sync
    teammate look
  `,
  /majordomus continuity dismiss \w{32}\n[^$]*eclined/,
);

story(
  "a hand-over makes neither clone private, and what goes on from it stays encrypted",
  `
    ${TEAMMATES}
    laptop branch zqb1
    laptop leave --to sam
    laptop leave-update
    teammate sync
    teammate arrive --take --record @laptop:handed
    teammate leave-update
    teammate switch main
    teammate leave
    laptop switch main
    laptop leave
  `,
);

story(
  "a take is not advised for a hand-over whose commit was never pushed",
  `
    ${TEAMMATES}
    laptop branch zqb1
    laptop edit a
    laptop commit
    laptop leave --to sam
    teammate sync
    teammate paste handed 1
  `,
);

story(
  "a bare arrive leaves a hand-over on offer, though its sender has gone on in clear",
  `
    ${TEAMMATES}
    laptop leave --to sam
    laptop leave
    teammate arrive
  `,
  /was handed to you/,
);

test.run();
