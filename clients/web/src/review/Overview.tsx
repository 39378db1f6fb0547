import type { Review, ReviewedMove } from "@api/reviews_pb";
import { useLocation } from "preact-iso";
import { Empty } from "../app/Notice";
import { Panel } from "../app/Page";
import { dotted, Row, Rows } from "../app/Rows";
import { Icon, LinkButton } from "../ui";
import { LinePlot } from "../ui/LinePlot";
import { MoveText } from "./MoveText";
import { t } from "./messages";
import { addressOf, isAgreed, percent, points, worstMistakes } from "./review";

export function Overview({ review }: { review: Review }) {
  const { moves } = review;
  const worst = worstMistakes(moves);
  const row = (move: ReviewedMove) => <MoveRow key={move.index} {...{ review, move }} />;
  return (
    <>
      {review.unjudged > 0 && <p role="alert">{t.unjudged(review.unjudged)}</p>}
      {moves.length === 0 && review.unjudged === 0 && <Empty text={t.noChoices} />}
      {moves.length > 0 && (
        <>
          <dl class="review-figures">
            <Figure name={t.choices} value={moves.length} />
            <Figure name={t.agreed} value={moves.filter(isAgreed).length} />
            <Figure name={t.mistakes} value={moves.filter((each) => each.mistake).length} />
          </dl>
          <Panel title={t.chances}>
            <Chances review={review} />
          </Panel>
          <h2>{t.mattered}</h2>
          {worst.length ? <Rows>{worst.map(row)}</Rows> : <p class="soft">{t.noMistake}</p>}
          <details class="review-all">
            <summary>{t.allMoves(moves.length)}</summary>
            <Rows>{moves.map(row)}</Rows>
          </details>
          <p class="soft">{t.method}</p>
        </>
      )}
      <LinkButton icon="play" href={`/table/${review.tableId}/replay?view=${review.seat}`}>
        {t.replay}
      </LinkButton>
    </>
  );
}

function Figure({ name, value }: { name: string; value: number }) {
  return (
    <div>
      <dt>{name}</dt>
      <dd>{value}</dd>
    </div>
  );
}

const pointAt = (x: number, chance: number) => ({ x, y: Number(points(chance)) });

function Chances({ review: { tableId, moves, outcome } }: { review: Review }) {
  const { route } = useLocation();
  const chances = [
    ...moves.map((move) => move.chance),
    ...(outcome === undefined ? [] : [outcome]),
  ];
  const line = chances.map((chance, place) => pointAt(place + 1, chance));
  const drops = worstMistakes(moves).map((move) => {
    const x = moves.indexOf(move) + 1;
    const ends = [pointAt(x, move.bestChance), pointAt(x, move.chance)];
    return { name: t.move(x), points: ends, colour: "var(--danger)" };
  });
  return (
    <LinePlot
      label={t.plot(percent(chances[0] ?? 0), percent(chances.at(-1) ?? 0))}
      series={[{ name: t.chances, points: line }, ...drops]}
      formatX={(x) => (x > moves.length ? t.end : t.move(x))}
      formatY={(y) => `${y}%`}
      onPick={(x) => route(addressOf(tableId, Math.min(x, moves.length)))}
      height="8rem"
    />
  );
}

function MoveRow({ review, move }: { review: Review; move: ReviewedMove }) {
  const number = review.moves.indexOf(move) + 1;
  const mark = <Icon name={isAgreed(move) ? "check" : "minus"} />;
  return (
    <Row
      href={addressOf(review.tableId, number)}
      badge={move.mistake ? <span class="review-loss">−{percent(move.loss)}</span> : mark}
      title={<MoveText move={move.move} words={move.description} />}
      details={dotted(t.where(move.deal, number), isAgreed(move) && t.same)}
    >
      <Icon name="next" />
    </Row>
  );
}
