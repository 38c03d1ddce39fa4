// Setting a property visits a dozen objects, which is too slow for tens of thousands of them on every frame.
// So a number that keeps changing can live in a flat array instead, and all such numbers report their changes as one.
import { type Changeable, presentMoment } from './changeable.js';
import { selfAndHolders } from './tree.js';

const BANK_SIZE = 512;
let bank = new Float64Array(0);
let bankUsed = 0;

/** Stands in a property's slot, and says where its numbers are. Whoever writes there must beat the object's pulse. */
export abstract class Live {
  constructor(
    readonly numbers: Float64Array,
    readonly at: number,
  ) {}

  abstract get value(): unknown;

  /** Call it before relying on the numbers, and again once the object has been touched. False if they will not do. */
  settle(): boolean {
    return true;
  }
}

export class LiveNumber extends Live {
  /** A place for a number that code keeps assigning, next to others like it. */
  static of(value: number): LiveNumber {
    if (bankUsed === bank.length) [bank, bankUsed] = [new Float64Array(BANK_SIZE), 0];
    bank[bankUsed] = value;
    return new LiveNumber(bank, bankUsed++);
  }

  get value(): number {
    return this.numbers[this.at];
  }

  /** True if that is a change. */
  write(value: number): boolean {
    const previous = this.numbers[this.at];
    this.numbers[this.at] = value;
    return value !== previous;
  }
}

/** When any of a set of live numbers last changed. Pulses that meet in a tree become one. */
export class Pulse {
  private beatAt = 0;
  private mergedInto: Pulse | undefined = undefined;
  private ownListeners: Set<() => void> | undefined = undefined;

  get version(): number {
    return this.leader().beatAt;
  }

  /** The change listeners of the objects that it has spread to. */
  get listeners(): Set<() => void> {
    return (this.leader().ownListeners ??= new Set());
  }

  /** Gives an object the pulse of its tree, or a new one. */
  static giveTo(object: Changeable): void {
    let node = object;
    while (!node.pulse && node.holder) node = node.holder;
    (node.pulse?.leader() ?? new Pulse()).spreadFrom(object);
  }

  beat(): void {
    const leader = this.leader();
    if (leader.beatAt === presentMoment()) return;
    leader.beatAt = presentMoment();
    if (leader.ownListeners) for (const listener of leader.ownListeners) listener();
  }

  merge(other: Pulse): void {
    const [ours, theirs] = [this.leader(), other.leader()];
    if (ours === theirs) return;
    theirs.mergedInto = ours;
    ours.beatAt = Math.max(ours.beatAt, theirs.beatAt);
    theirs.ownListeners?.forEach((listener) => ours.listeners.add(listener));
    theirs.ownListeners = undefined;
  }

  /** Makes every beat a change of that object, and of all that hold it. */
  spreadFrom(object: Changeable): void {
    for (const node of selfAndHolders(object)) {
      (node.pulse ??= this).merge(this);
      node.changeListeners?.forEach((listener) => this.listeners.add(listener));
    }
  }

  private leader(): Pulse {
    let leader = this as Pulse;
    while (leader.mergedInto) leader = leader.mergedInto;
    if (leader !== this) this.mergedInto = leader;
    return leader;
  }
}
