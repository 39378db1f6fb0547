import type { Step } from "@api/play_pb";
import { type Review, type ReviewedMove, ReviewService } from "@api/reviews_pb";
import { client, sleep } from "../api";

const POLL_MS = 600;
const MOST_SHOWN = 5;

/** Starts the review if need be, and resolves once it is made. */
export async function awaitReview(
  tableId: string,
  onProgress: (review: Review) => void,
  signal: AbortSignal,
): Promise<Review> {
  for (;;) {
    const { review } = await client(ReviewService).reviewMatch({ tableId }, { signal });
    if (review?.ready) return review;
    if (review) onProgress(review);
    await sleep(POLL_MS, signal);
  }
}

/** The costliest first. */
export function worstMistakes(moves: readonly ReviewedMove[]): ReviewedMove[] {
  const mistakes = moves.filter((each) => each.mistake);
  return mistakes.sort((one, other) => other.loss - one.loss).slice(0, MOST_SHOWN);
}

export function isAgreed({ move, best }: ReviewedMove): boolean {
  return move?.text === best?.text;
}

/** The position of the last step before the move at `index` in the record. */
export function positionBefore(steps: readonly Pick<Step, "moves">[], index: number): number {
  let made = 0;
  for (const [position, step] of steps.entries()) {
    made += step.moves.length;
    if (made > index) return position - 1;
  }
  return steps.length - 1;
}

/** The address of a review, or of one of its moves, counted from 1. */
export function addressOf(tableId: string, number?: number): string {
  return `/table/${tableId}/review${number ? `?move=${number}` : ""}`;
}

export const points = (share: number) => (100 * share).toFixed(1);
export const percent = (share: number) => `${points(share)}%`;
