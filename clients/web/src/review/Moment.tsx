import type { Move } from "@api/cards_pb";
import type { Game } from "@api/games_pb";
import type { Review, ReviewedMove } from "@api/reviews_pb";
import { useEffect, useState } from "preact/hooks";
import { useLocation } from "preact-iso";
import { CardText } from "../cards/CardText";
import { Unavailable } from "../live/Unavailable";
import { Replay } from "../replay/replay";
import { listSteps } from "../replay/steps";
import { capitalised } from "../table/Said";
import { Table } from "../table/Table";
import { Button, LinkButton, useLoad, useTitle } from "../ui";
import { MoveText } from "./MoveText";
import { t } from "./messages";
import { addressOf, isAgreed, percent, points, positionBefore } from "./review";

interface Props {
  review: Review;
  move: ReviewedMove;
}

/** The table as the player saw it before a move, with the verdict in place of the buttons. */
export function Moment({ game, review, move }: Props & { game: Game }) {
  const { tableId, seat } = review;
  const [replay] = useState(() => new Replay());
  const load = (signal: AbortSignal) => listSteps(tableId, String(seat), seat, signal);
  const { value: steps, error } = useLoad(load, [tableId]);
  useTitle(t.title(game.name));
  useEffect(() => {
    if (!steps) return;
    replay.position.value = positionBefore(steps, move.index);
    replay.load(steps);
  }, [replay, steps, move]);

  if (replay.steps.value.length === 0) return <Unavailable error={error} />;
  return <Table game={game} feed={replay.feed} controls={<Verdict {...{ review, move }} />} />;
}

function Verdict({ review: { tableId, moves }, move }: Props) {
  const { route } = useLocation();
  const number = moves.indexOf(move) + 1;
  const nextMistake = moves.findIndex((each) => each.mistake && each.index > move.index) + 1;
  const goTo = (wanted: number) => ({
    disabled: wanted < 1 || wanted > moves.length,
    onClick: () => route(addressOf(tableId, wanted), true),
  });
  const differing = move.mistake ? t.mistake(points(move.loss), points(2 * move.noise)) : t.close;
  return (
    <section class="verdict" aria-label={t.review}>
      <div aria-live="polite">
        <p class="verdict-heading">
          <b class={move.mistake ? "review-loss" : ""}>{isAgreed(move) ? t.same : differing}</b>
          <span class="soft">{t.toWin}</span>
        </p>
        <Line who={t.you} move={move.move} words={move.description} chance={move.chance} />
        {!isAgreed(move) && (
          <Line
            who={t.best}
            move={move.best}
            words={move.bestDescription}
            chance={move.bestChance}
          />
        )}
        <p class="verdict-reason soft">
          <CardText text={capitalised(move.reason)} />
        </p>
      </div>
      <div class="verdict-buttons">
        <LinkButton icon="plot" label={t.overview} href={addressOf(tableId)} />
        <Button icon="back" label={t.previous} {...goTo(number - 1)} />
        <span class="soft">
          {number} / {moves.length}
        </span>
        <Button icon="next" label={t.next} {...goTo(number + 1)} />
        <Button kind="main" icon="warning" label={t.nextMistake} {...goTo(nextMistake)} />
      </div>
    </section>
  );
}

function Line(props: { who: string; move?: Move; words: string; chance: number }) {
  return (
    <p class="verdict-line">
      <span class="soft">{props.who}</span>
      <span>
        <MoveText move={props.move} words={props.words} />
      </span>
      <span>{percent(props.chance)}</span>
    </p>
  );
}
