// The scenes of a person who has set up hands-off, works through an agent, and often changes machines.
import { OWN_DEVICES } from "./cast.ts";
import { Person } from "./person.ts";

export class HandsOffDays extends Person {
  openSession() {
    const { model, cast } = this.simulation;
    if (!model.sessions.open.has(cast.actors[this.here])) this.do("agent start");
  }

  /** `work` is what the agent does between the request and its reply. */
  turn(work = () => this.work()) {
    this.openSession();
    this.do("agent", this.random.weighted({ prompt: 4, continue: 1 }));
    this.sometimes(0.25, "agent", this.random.pick(["plan", "todos", "todos"]));
    work();
    this.sometimes(0.15, this.random.pick(["agent tool", "round", "handover"]));
    this.sometimes(0.9, "agent reply");
  }

  /** Goes to another machine, to go on there. */
  takeOver() {
    this.sometimes(0.25, "agent end");
    const source = this.here;
    this.moveOn();
    this.do("take-over", source);
    if (this.random.chance(0.2)) {
      this.goTo(OWN_DEVICES.find((device) => device !== source && device !== this.here));
      this.do("take-over", source);
    }
    this.sometimes(0.15, "look");
  }

  switchDevice() {
    if (this.random.chance(0.85)) this.turn();
    else this.turn(() => {});
    // No hook follows a person's own edit.
    if (this.random.chance(0.25)) this.edit();
    this.takeOver();
  }

  /** The other machine may start before the first has had another round. */
  closeLid() {
    const { here, random } = this;
    this.turn();
    this.edit();
    this.do("killed", String(1 + random.below(40)), random.weighted({ round: 4, "agent reply": 1, "agent end": 1 }));
    if (random.chance(0.5)) return this.takeOver();
    this.do("offline");
    this.moveOn();
    this.do(this.flag(0.3, `killed ${1 + random.below(60)}`), "agent start");
    if (random.chance(0.4)) this.turn();
    this.simulation.step(`${here} online`);
    this.do("take-over", here);
  }

  putAway() {
    this.turn();
    if (this.random.chance(0.4)) this.takeOver();
    const verb = this.random.weighted({ stash: 2, "stash -u": 3, reset: 2, restore: 1, drop: 1 });
    this.do(verb, verb === "restore" && this.someFile());
    if (this.random.chance(0.3)) {
      this.do("round");
      this.do(this.random.pick(["unstash", `edit ${this.someFile()}`]));
    }
    this.takeOver();
  }

  /** A question, or an edit, on a second machine while the work goes on at the first. */
  bothOpen() {
    this.turn();
    this.moveOn();
    this.do("take-over", this.before);
    this.turn(() => this.random.chance(0.35) && this.edit());
    this.goTo(this.before);
    this.turn();
    this.takeOver();
  }

  /** Nobody runs what the start has printed, and the session goes on with the checkout as it is. */
  ignoreAdvice() {
    this.turn();
    this.moveOn();
    if (this.random.chance(0.5)) this.edit();
    this.do("agent start");
    this.turn(() => this.random.chance(0.6) && this.work());
    this.takeOver();
  }

  /** The history is changed or shared in the middle of a session. */
  useGit() {
    this.turn(() => this[this.random.pick(["rewrite", "rewrite", "share", "otherBranch", "notes"])]());
    this.takeOver();
  }

  /** The agent makes a branch in the middle of its turn, or goes to another for a moment. */
  branchOff() {
    const { branch = "main" } = this.checkout;
    this.turn(() => {
      if (this.random.chance(0.6)) this.edit();
      this.sometimes(0.5, "round");
      this.do(this.random.weighted({ branch: 5, rename: 1 }), this.newName("b"));
      this.work();
    });
    if (this.random.chance(0.3)) {
      this.do(this.random.pick(["commit", "stash -u"]));
      this.do("switch", branch);
      this.turn();
    }
    this.takeOver();
  }

  leaveSecret() {
    const where = this.random.weighted({ file: 4, commit: 1.5, words: 2 });
    this.turn(() => {
      this.edit();
      if (where === "words") return this.do("agent", this.random.pick(["todos", "plan", "prompt"]), "secret");
      this.do("secret", this.random.chance(0.6) ? this.newName("f") : this.someFile());
      if (where === "commit") this.do("commit");
    });
    const { here } = this;
    this.takeOver();
    if (where === "words" || this.random.chance(0.15)) return;
    this.goTo(here);
    this.do("remove-secrets");
    if (where === "commit") this.do("amend");
    this.takeOver();
  }

  travel() {
    this.do("offline");
    this.turn();
    this.sometimes(0.5, "agent end");
    this.sometimes(0.3, "sleep", this.random.pick(["2", "14"]));
    this.do("online");
    this.takeOver();
  }

  strictHost() {
    this.simulation.step(`forge refuse ${this.random.pick(["saves", "saves", "code"])}`);
    this.switchDevice();
    if (this.random.chance(0.4)) this.switchDevice();
    this.simulation.step("forge refuse nothing");
    this.do("sleep 2");
    this.do("take-over", this.before);
  }
}
