// The person in a made-up story: where they are, their habits, and the small things that they do in every scene.
import { OWN_DEVICES } from "./cast.ts";

const SURFACES = ["status", "briefing", "plan", "page"];

export class Person {
  /** Where the person is working, and where they were before. */
  here = "laptop";
  before = "desktop";
  /** The machines that the person uses. */
  devices = [...OWN_DEVICES];
  #names = 0;

  constructor(simulation, random) {
    Object.assign(this, { simulation, random });
    this.carries = random.pick([0.15, 0.7, 0.95]);
    this.usesSpare = random.chance(0.2);
    this.hides = random.chance(0.4);
  }

  get checkout() {
    return this.simulation.model.now.checkouts[this.here];
  }

  get clone() {
    return this.simulation.model.now.clones[this.simulation.cast.actors[this.here].device];
  }

  do(...words) {
    this.simulation.step([this.here, ...words].filter(Boolean).join(" "));
  }

  sometimes(share, ...words) {
    if (this.random.chance(share)) this.do(...words);
  }

  flag(share, flag) {
    return this.random.chance(share) && flag;
  }

  newName(kind) {
    return `zq${kind}${++this.#names}`;
  }

  someFile() {
    return this.random.pick([...this.checkout.files.keys()].filter((path) => !path.startsWith("."))) ?? "a";
  }

  someRecord() {
    const { device } = this.random.pick([...this.clone.records.values()]) ?? { device: "laptop" };
    return `@${device}${this.flag(0.25, "~1") || ""}`;
  }

  goTo(name) {
    [this.before, this.here] = [this.here, name];
  }

  /** Most often back to the last place. */
  moveOn() {
    const others = [...this.devices, "tree"].filter((name) => name !== this.here);
    this.goTo(others.includes(this.before) && this.random.chance(0.65) ? this.before : this.random.pick(others));
  }

  edit() {
    const path = this.random.chance(0.3) ? (this.flag(0.3, "src/") || "") + this.newName("f") : this.someFile();
    this.do("edit", path, this.flag(0.4, "top"));
  }

  settle() {
    if (this.checkout.stopped || this.checkout.hasConflicts) this.sometimes(0.85, "resolve");
  }

  work() {
    this.settle();
    this.edit();
    this.sometimes(0.06, "delete", this.someFile());
    this.sometimes(0.05, "move", this.someFile(), this.newName("f"));
    this.sometimes(0.2, "stage");
    if (this.random.chance(0.45)) {
      this.do("commit", this.flag(0.15, "staged"));
      this.sometimes(0.3, "push");
    }
    if (this.random.chance(0.4)) this.edit();
  }

  remote() {
    return this.usesSpare && this.flag(0.3, "--remote spare");
  }

  leaving() {
    const { random } = this;
    const privacy = this.hides && (this.flag(0.2, "--private") || this.flag(0.15, "--public"));
    const excluded = this.flag(0.1, random.pick(this.checkout.changed));
    const carry = privacy !== "--public" && this.flag(this.carries, "--carry");
    return [
      random.weighted({ leave: 6, "leave-update": 2, "leave-again": 1 }),
      privacy,
      carry ? "--carry" : this.flag(0.05, "--no-carry"),
      carry && excluded && `--exclude ${excluded}`,
      this.flag(0.03, "--new-line"),
      this.flag(0.05, "--close"),
      this.flag(0.05, "--accept-readers"),
      this.remote(),
    ];
  }

  /** Where there is no handover to update or send again, the person then writes one. */
  leave() {
    const [verb, ...flags] = this.leaving();
    this.do(verb, ...flags);
    if (/section_empty|handover_missing/.test(this.simulation.lastAct.text)) this.do("leave", ...flags);
  }

  followAdvice(surface = this.random.pick(SURFACES)) {
    if (surface === "status" && this.random.chance(0.6)) this.do("follow");
    else this.do("paste", surface, this.random.weighted({ 1: 5, 2: 2, 3: 1 }));
  }

  arrive() {
    const way = this.random.weighted({ take: 5, words: 1.5, advice: 4, agent: 1.5 });
    this.sometimes(0.3, "fetch", this.flag(0.5, "--prune"));
    if (way === "take" || way === "words") {
      const record = this.flag(0.1, `--record ${this.someRecord()}`);
      const how = way === "take" && (this.flag(0.05, "--merge") || this.flag(0.05, "--replace"));
      this.do("arrive", way === "take" && "--take", how, record, this.remote());
    } else this.do(way === "agent" ? "agent start" : "sync");
    if (this.random.chance(this.simulation.lastAct.status === 0 ? 0.3 : 0.7)) this.followAdvice("output");
    else if (way === "advice" || this.random.chance(0.3)) this.followAdvice();
    this.sometimes(0.3, "look");
  }
}
