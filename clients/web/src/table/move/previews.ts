import type { Move } from "@api/cards_pb";
import { type Signal, signal } from "@preact/signals";
import type { SeatActions } from "../model";

/** What the server says of a move. */
export interface Verdict {
  state: "legal" | "incomplete" | "refused";
  /** The move's name, what it lacks, or why it is not legal. */
  text: string;
  grave?: boolean;
  /** For an incomplete move: the cards that may be picked next. */
  candidates?: readonly string[];
}

/** Asks the server about one prompt's moves, once for each. */
export class Previews {
  private readonly asked = new Map<string, [Promise<Verdict>, Signal<Verdict | undefined>]>();
  private readonly open = new AbortController();

  constructor(private readonly preview: SeatActions["preview"]) {}

  /** Undefined until the answer comes. Whatever reads it is then run again. */
  of(move: Move): Verdict | undefined {
    return this.entry(move)[1].value;
  }

  /** Waits for the answer. A refusal is asked about again, since the network may have caused it. */
  async ask(move: Move): Promise<Verdict> {
    const [answer, verdict] = this.entry(move);
    if (verdict.peek()?.state !== "refused") return answer;
    const again = this.fetch(move);
    this.asked.set(JSON.stringify(move), [again, verdict]);
    verdict.value = await again;
    return again;
  }

  close(): void {
    this.open.abort();
  }

  private entry(move: Move) {
    const key = JSON.stringify(move);
    let entry = this.asked.get(key);
    if (!entry) {
      const verdict = signal<Verdict | undefined>(undefined);
      entry = [this.fetch(move).then((answer) => (verdict.value = answer)), verdict];
      this.asked.set(key, entry);
    }
    return entry;
  }

  private async fetch(move: Move): Promise<Verdict> {
    try {
      const { description: text, missing, grave } = await this.preview(move, this.open.signal);
      if (missing) return { state: "incomplete", text, candidates: missing.candidates };
      return { state: "legal", text, grave };
    } catch (error) {
      return { state: "refused", text: (error as Error).message };
    }
  }
}
