// One seat at a table, over a Play stream that outlives its connections.

import { randomBytes, randomUUID } from "node:crypto";
import type { Client } from "./client.js";
import type * as pb from "./messages.js";
import { Refusal, reopening } from "./retries.js";

// The table moved on before the request came, and the updates will say how.
const TOO_LATE = ["STALE_PROMPT", "MATCH_OVER"];

export class Seat {
  /** Chosen after the commitment was seen, which is what makes the shuffle fair. */
  readonly randomness = randomBytes(16).toString("hex");
  private readonly unanswered = new Map<string, pb.PlayRequest>();
  private stream?: ReturnType<Client["openPlayStream"]>;
  private last?: pb.Update;
  private answeredPrompt = "";

  constructor(
    private readonly client: Client,
    private readonly place: pb.Reservation,
  ) {
    const [requestId, { commitment }] = [randomUUID(), place];
    this.send(requestId, { takeSeat: { requestId, commitment, randomness: this.randomness } });
  }

  /** The question that still needs an answer. Several updates may carry the same one. */
  get prompt(): pb.Prompt | undefined {
    const prompt = this.last?.prompt;
    return prompt && prompt.id !== this.answeredPrompt ? prompt : undefined;
  }

  answer(prompt: pb.Prompt, move: pb.Move): void {
    const requestId = randomUUID();
    this.answeredPrompt = prompt.id;
    this.send(requestId, { move: { requestId, promptId: prompt.id, move } });
  }

  /** Every update, in order, up to the one with the result. */
  async *updates(): AsyncGenerator<pb.Update> {
    const responses = reopening<pb.PlayResponse>(() => this.open());
    for await (const { update, reply, heartbeat } of responses) {
      if (heartbeat) this.write({ heartbeat: {} });
      if (reply) this.settle(reply);
      if (update) yield this.follow(update);
      if (update?.result) return;
    }
  }

  private open() {
    const { tableId } = this.place;
    this.stream = this.client.openPlayStream(tableId);
    this.write({ open: { tableId, cursor: this.last?.cursor, suggestion: true } });
    for (const request of this.unanswered.values()) this.write(request);
    return this.stream;
  }

  private follow(update: pb.Update): pb.Update {
    const ahead = update.sequence - (this.last?.sequence ?? 0);
    if (update.reset) this.answeredPrompt = "";
    else if (ahead !== 0 && ahead !== 1)
      throw new Error(`update ${update.sequence} is out of turn`);
    return (this.last = update);
  }

  private settle({ requestId, refusal }: pb.Reply): void {
    const request = this.unanswered.get(requestId);
    if (request && refusal?.retryAfterMs) {
      setTimeout(() => this.write(request), refusal.retryAfterMs);
    } else if (refusal && !TOO_LATE.includes(refusal.reason)) {
      throw new Refusal(refusal.code, refusal.reason, refusal.message);
    } else {
      this.unanswered.delete(requestId);
    }
  }

  private send(requestId: string, request: pb.PlayRequest): void {
    this.unanswered.set(requestId, request);
    this.write(request);
  }

  private write(request: pb.PlayRequest): void {
    if (this.stream?.writable) this.stream.write(request);
  }
}
