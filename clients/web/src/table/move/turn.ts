import type { Move, Prompt } from "@api/cards_pb";
import type { HintedMove } from "@api/play_pb";
import { batch, computed, type Signal, signal } from "@preact/signals";
import { type CardKey, cardOf } from "../hand/order";
import type { SeatActions } from "../model";
import { Draft, takesGroups } from "./draft";
import { leadingOffer, type Offer, offerFor } from "./offers";
import { Previews } from "./previews";

/** For this long after a button goes, a tap may still be meant for it. */
export const LATE_TAP_MS = 400;

/** A move that is ready to go. */
interface Answer {
  move: Move;
  name: string;
  keys: readonly CardKey[];
}

/** The player's answer to one prompt. Everything that it sends names that prompt. */
export class Turn {
  readonly draft: Draft;
  readonly previews: Previews;
  /** False for a moment if the last prompt has only just gone, so that a tap meant for it is lost. */
  readonly accepting = signal(true);
  readonly sent = signal<Answer | undefined>(undefined);
  /** A grave move that awaits the player's word. */
  readonly unconfirmed = signal<Answer | undefined>(undefined);
  readonly failure = signal("");
  /** A bot's best few moves, once asked for. */
  hints: readonly HintedMove[] = [];
  private readonly hint = signal<Move | undefined>(undefined);

  readonly offers = computed(() => {
    const opened = this.draft.opened.value;
    const choices = opened ? [opened] : this.prompt.choices;
    return choices.map((choice) => offerFor(choice, this.draft, this.previews));
  });

  /** The hint's verb, for as long as the hint's cards are the ones picked. */
  readonly hintedVerb = computed(() => {
    const hint = this.hint.value;
    const picked = [...this.draft.picks.value, ...this.draft.groups.value.flat()].map(cardOf);
    const hinted = hint?.groups.flatMap((group) => group.cards) ?? [];
    return hint && String(hinted.sort()) === String(picked.sort()) ? hint.verb : "";
  });

  /** Which of `hints` is ready to be played, from 1, or else 0. */
  readonly hintNumber = computed(() => {
    const hint = this.hint.value;
    const { amount, target } = this.draft;
    const isUnchanged =
      this.hintedVerb.value && hint?.amount === amount.value && hint.target === target.value;
    return isUnchanged ? this.hints.findIndex((each) => each.move === hint) + 1 : 0;
  });

  readonly leading = computed(() => leadingOffer(this.offers.value, this.hintedVerb.value));

  constructor(
    readonly prompt: Prompt,
    picks: Signal<CardKey[]>,
    private readonly held: () => readonly CardKey[],
    private readonly actions: Pick<SeatActions, "submit" | "preview">,
  ) {
    this.draft = new Draft(prompt, picks);
    this.previews = new Previews((move, abort) => actions.preview(move, abort));
  }

  /** Shows the best of `hints`, or the next best if one is showing. Without any, shows `only`. */
  showHint(only?: Move): void {
    const move = this.hints[this.hintNumber.value % this.hints.length]?.move ?? only;
    if (!move) return;
    batch(() => {
      this.draft.fill(move);
      this.hint.value = move;
    });
  }

  /** A tap on an offer's button. */
  async press({ choice, move, state }: Offer): Promise<void> {
    if (!this.accepting.value || this.sent.value) return;
    this.failure.value = "";
    const keys = this.draft.keysFor(choice).flat();
    if (state === "opens") {
      const { suggestion } = this.prompt;
      if (takesGroups(choice) && suggestion?.verb === choice.verb) this.draft.fill(suggestion);
      else this.draft.open(choice);
    } else if (state === "empty") {
      const usable = this.held().filter((key) => choice.cards.includes(cardOf(key)));
      if (usable.length === choice.minCards) this.draft.setPicks(usable);
    } else if (state === "plain") {
      await this.answer({ move, name: choice.label, keys }, choice.grave);
    } else {
      const verdict = await this.previews.ask(move);
      const isUnchanged = String(this.draft.keysFor(choice).flat()) === String(keys);
      if (verdict.state !== "legal" || !isUnchanged) return;
      await this.answer({ move, name: verdict.text, keys }, verdict.grave);
    }
  }

  /** Sends a move, and shows it as sent at once. A refusal puts everything back. */
  async send(answer: Answer, { keepPicks = false } = {}): Promise<void> {
    if (this.sent.value) return;
    const picks = this.draft.picks.value;
    batch(() => {
      this.sent.value = answer;
      this.unconfirmed.value = undefined;
      if (!keepPicks) this.draft.picks.value = [];
    });
    try {
      await this.actions.submit(this.prompt.id, answer.move);
    } catch (error) {
      batch(() => {
        this.sent.value = undefined;
        this.draft.picks.value = picks.filter((key) => this.held().includes(key));
        this.failure.value = (error as Error).message;
      });
    }
  }

  private async answer(answer: Answer, isGrave = false): Promise<void> {
    if (isGrave) this.unconfirmed.value = answer;
    else await this.send(answer);
  }
}
