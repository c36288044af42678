// The scenes in which devices join and are removed, work is handed to a teammate, and an outsider meddles.
import { HandsOffDays } from "./hands-off-days.ts";

/** What each of the two people calls the other. */
const [ME, TEAMMATE] = ["alex", "sam"];

export class PeopleDays extends HandsOffDays {
  #isNewcomerTheirs = false;

  /** The device of the checkout that the person is in. */
  get device() {
    return this.simulation.cast.actors[this.here].device;
  }

  get #view() {
    return this.simulation.model.now.people[this.device];
  }

  #on(name, ...words) {
    this.simulation.step([name, ...words].filter(Boolean).join(" "));
  }

  /** Some of the devices sync, in any order, and the outsider may come between them. */
  #spread(devices = this.devices) {
    for (const device of this.random.shuffled(devices)) {
      if (this.random.chance(0.25)) this.#tamper();
      if (this.random.chance(0.75)) this.#on(device, "sync", this.remote());
    }
  }

  #tamper() {
    const { random } = this;
    const step = random.weighted({ "replay letters": 3, reorder: 1, "rewind letters": 3 });
    this.#on("outsider", step, step.startsWith("rewind") && String(1 + random.below(4)));
  }

  #leaveWork() {
    if (this.simulation.model.habitsOf(this).handsOff) return this.turn();
    this.work();
    this.do("leave", this.flag(0.7, "--private"), this.flag(0.8, "--carry"));
  }

  /** The newcomer is paired with one device, and goes on with work that was left before it could read. */
  join() {
    const { random, here, device } = this;
    if (this.devices.includes("newcomer") || this.#isNewcomerTheirs) return this.remove();
    const { handsOff } = this.simulation.model.habitsOf(this);
    this.#leaveWork();
    const through = this.flag(0.6, device) || random.pick(this.devices);
    this.#on(through, "pair newcomer");
    this.#on("newcomer", "pair", through);
    if (handsOff) this.#on("newcomer", "setup --hands-off");
    if (through !== device || !handsOff) this.#on(through, "sync");
    this.#spread();
    this.devices.push("newcomer");
    this.goTo("newcomer");
    if (handsOff) this.do("take-over", here);
    else this.arrive();
  }

  /** The removed device goes on working, and may pair the outsider or remove another device, as a thief would. */
  remove() {
    const { random, device } = this;
    const lost = random.pick([...this.#view.own]);
    if (!lost) return;
    const misuse = () => {
      this.#on(lost, random.pick(["pair outsider", `unpair ${device}`, `unpair ${random.pick(this.devices)}`]));
      this.#on(lost, random.pick(["sync", "leave"]));
    };
    this.sometimes(0.6, "sync");
    if (random.chance(0.2)) misuse();
    this.do("unpair", lost);
    if (random.chance(0.5)) this.do("sync");
    else this.#leaveWork();
    if (random.chance(0.4)) misuse();
    this.#spread();
    if (random.chance(0.25)) return;
    const mender = random.pick(this.devices.filter((one) => one !== lost));
    for (const step of ["sync", `pair ${lost}`, "sync"]) this.#on(mender, step);
    this.#spread();
  }

  /** The teammate may have a second machine. */
  #meetTeammate() {
    if (this.#view.teammates.size > 0) return;
    this.do("pair-teammate", TEAMMATE, "teammate");
    if (this.random.chance(0.9)) this.#on("teammate", "pair-teammate", ME, this.device);
    if (this.devices.includes("newcomer") || this.random.chance(0.75)) return;
    for (const step of ["teammate pair newcomer", "newcomer pair teammate", "teammate sync"]) this.#on(step);
    this.#isNewcomerTheirs = true;
  }

  /** Gives whether the person accepted. */
  #answer(sender) {
    const { random } = this;
    this.do(random.pick(["sync", "arrive", "arrive --take", "agent start"]));
    this.sometimes(0.3, "look");
    const way = random.weighted({ take: 4, words: 1, advice: 2, decline: 2, none: 1 });
    if (way === "advice") this.do("paste handed", random.pick(["1", "1", "2"]));
    else if (way === "decline") this.do("dismiss", `@${sender}:handed`);
    else if (way !== "none") this.do("arrive", way === "take" && "--take", `--record @${sender}:handed`);
    if (way === "decline") this.sometimes(0.8, "sync");
    return way !== "decline" && way !== "none";
  }

  handToTeammate() {
    const { random, here, before, device } = this;
    this.#meetTeammate();
    this.sometimes(0.5, "branch", this.newName("b"));
    if (this.simulation.model.habitsOf(this).handsOff) this.turn();
    else this.work();
    this.sometimes(0.3, random.pick(["task", "decide", "ask"]));
    const step = ["leave --to", TEAMMATE, this.flag(0.75, "--carry")];
    this.sometimes(0.1, "killed", String(1 + random.below(45)), ...step);
    this.do(...step);
    if (random.chance(0.2)) this.#leaveWork();
    this.sometimes(0.1, "done");
    this.goTo(this.#isNewcomerTheirs && this.flag(0.5, "newcomer") || "teammate");
    const recipient = this.here;
    const goesOn = this.#answer(device) && random.chance(0.7);
    const handsBack = goesOn && random.chance(0.6);
    if (goesOn) {
      this.work();
      this.do("leave", handsBack && `--to ${ME}`, this.flag(0.8, "--carry"));
    }
    if (random.chance(0.3)) this.#tamper();
    Object.assign(this, { here, before });
    if (random.chance(0.5)) this.moveOn();
    if (handsBack) this.#answer(recipient);
    else this.arrive();
  }

  /** The outsider's own statements count for nobody, and neither does anything old that it puts back. */
  meddle() {
    const { random, device } = this;
    const way = random.weighted({ letters: 3, saves: 2, store: 1, claim: 2, host: 1 });
    if (way === "letters") this.#tamper();
    if (way === "saves") this.#on("outsider replay saves");
    if (way === "store") this.#on("outsider rewind store", String(1 + random.below(3)));
    if (way === "host") this.#on("forge refuse letters");
    if (way === "claim") {
      const other = random.pick(this.devices.filter((one) => one !== device));
      for (const step of [`pair ${device}`, `pair ${other}`, `unpair ${other}`, "sync"]) this.#on("outsider", step);
    }
    this.do("sync");
    this.moveOn();
    this.arrive();
  }
}
