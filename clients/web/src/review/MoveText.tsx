import type { Move } from "@api/cards_pb";
import { CardText } from "../cards/CardText";
import { pieces } from "../cards/card";
import { capitalised } from "../table/Said";

/** A move in words, after its cards unless the words name them. */
export function MoveText({ move, words }: { move?: Move; words: string }) {
  const groups = move?.groups.map((group) => group.cards) ?? [];
  const named = pieces(words).map((piece) => piece.card);
  if (groups.flat().every((card) => named.includes(card))) {
    return <CardText text={capitalised(words)} />;
  }
  return (
    <>
      {groups.map((cards, place) => (
        <span key={place} class={groups.length > 1 ? "review-group small" : "review-group"}>
          <CardText text={cards.join(" ")} />
        </span>
      ))}
      {groups.length === 1 && <CardText text={words} />}
    </>
  );
}
