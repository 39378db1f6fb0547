import type { Review } from "@api/reviews_pb";
import { useState } from "preact/hooks";
import { useLocation } from "preact-iso";
import { explain, getGame, isTransient } from "../api";
import { Notice, PendingPage } from "../app/Notice";
import { Page } from "../app/Page";
import { Moment } from "../review/Moment";
import { t } from "../review/messages";
import { Overview } from "../review/Overview";
import { awaitReview } from "../review/review";
import styles from "../review/review.css?url";
import { useLoad } from "../ui";
import { loadStyles } from "../ui/styles";

const styled = loadStyles(styles);

export default function ReviewPage({ id }: { id: string }) {
  const { query } = useLocation();
  const [progress, setProgress] = useState<Review>();
  const { value, error, reload } = useLoad(
    async (signal) => {
      await styled;
      const review = await awaitReview(id, setProgress, signal);
      const { game } = await getGame(review.game);
      return game && { review, game };
    },
    [id],
  );

  if (error && !isTransient(error)) return <Notice title={t.cannotReview} text={explain(error)} />;
  if (!value && !error && progress?.tableId === id) return <Working review={progress} />;
  if (!value) return <PendingPage error={error} reload={reload} />;
  const move = value.review.moves[Number(query.move) - 1];
  if (move) return <Moment {...value} move={move} />;
  return (
    <Page title={t.title(value.game.name)}>
      <h1>{t.title(value.game.name)}</h1>
      <Overview review={value.review} />
    </Page>
  );
}

function Working({ review: { done, total } }: { review: Review }) {
  return (
    <Page title={t.review}>
      <div class="review-progress">
        <h1>{t.working}</h1>
        <progress value={done} max={total} aria-label={t.working} />
        <p>{t.progress(done, total)}</p>
        <p class="soft">{t.mayLeave}</p>
      </div>
    </Page>
  );
}
