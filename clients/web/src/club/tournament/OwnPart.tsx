import { EntrantStatus, type Standing, TournamentStatus } from "@api/tournaments_pb";
import type { ComponentChildren } from "preact";
import { me } from "../../api";
import { dotted } from "../../app/Rows";
import { listOf } from "../../i18n";
import { t as lists } from "../../pages/lists/messages";
import { useNameOffer } from "../../pages/useNameOffer";
import { isolated } from "../../pages/wording";
import { Button, Form, Icon, type IconName, LinkButton, useAction } from "../../ui";
import { tournaments } from "../api";
import { t } from "../messages";
import { isOver } from "../seats";
import { useSecondsUntil } from "../useSecondsUntil";
import type { View } from "../useTournament";
import { countdown, nameOf, points } from "../wording";

/** What the tournament wants of this player now, or what comes next. */
export function OwnPart({ view }: { view: View }) {
  const { entry, tournament } = view;
  const standing = entry?.standing;
  const score = standing?.played
    ? t.yourScore(lists.place(standing.rank), points(standing.points))
    : undefined;
  const next = <WhatIsNext view={view} />;

  if (tournament.status === TournamentStatus.CANCELLED) {
    return <Banner icon="close" title={t.cancelled} text={t.cancelledText} />;
  }
  if (isOver(view))
    return <Banner icon="trophy" title={winners(view.standings, me.value?.id)} text={score} />;
  if (entry?.reservation) {
    return (
      <Banner icon="play" title={t.atTable(entry.tableNumber)} text={score}>
        <LinkButton kind="main" href={`/table/${entry.reservation.tableId}`}>
          {t.toTable}
        </LinkButton>
      </Banner>
    );
  }
  if (standing?.status === EntrantStatus.ACTIVE) {
    const text = score ?? t.youWillGo;
    return <Banner icon="check" title={tournament.round ? next : t.youAreIn} text={text} />;
  }
  if (standing?.status === EntrantStatus.REMOVED) {
    return <Banner icon="close" title={t.youWereRemoved} text={score} />;
  }
  if (view.isOrganiser && !standing) {
    return tournament.round > 0 && <Banner icon="clock" title={next} />;
  }
  return <Enter view={view} />;
}

export function winners(standings: readonly Standing[], viewerId?: string): string {
  const best = standings.filter(({ rank, played }) => rank === 1 && played);
  if (!best.length) return t.finished;
  if (best.length > 3) return t.sharedByMany(best.length);
  if (best.length === 1 && best[0]?.playerId === viewerId) return t.youWin;
  return t.wins(listOf(best.map((each) => isolated(nameOf(each)))), best.length);
}

/** What the next round waits for. */
export function WhatIsNext({ view: { tournament, nextRoundAt } }: { view: View }) {
  const seconds = useSecondsUntil(nextRoundAt);
  const isFinal = tournament.round >= tournament.settings.rounds;
  if (tournament.status === TournamentStatus.PLAYING) {
    return <>{dotted(t.tablesInPlay(tournament.tablesInPlay), tournament.paused && t.paused)}</>;
  }
  if (tournament.paused) return <>{t.paused}</>;
  if (seconds === undefined) return <>{t.waitingForOrganiser}</>;
  const time = countdown(seconds);
  return (
    <span role="timer">{isFinal ? t.finalIn(time) : t.roundIn(tournament.round + 1, time)}</span>
  );
}

function Enter({ view: { tournament, entry } }: { view: View }) {
  const name = useNameOffer();
  const enter = useAction(async () => {
    if (await name.save()) await tournaments.joinTournament({ code: tournament.code });
  });
  const wasAbsent = entry?.standing?.status === EntrantStatus.ABSENT;
  const invited = tournament.round ? t.joinLate : t.joinText;
  return (
    <section class="panel own-entry">
      <Form onSubmit={enter.run}>
        <p>{wasAbsent ? t.youWereAbsent : entry ? t.youLeft : invited}</p>
        {!entry && name.field}
        <Button type="submit" kind="main" wide busy={enter.busy}>
          {entry ? t.comeBack : t.enter}
        </Button>
      </Form>
    </section>
  );
}

interface BannerProps {
  icon: IconName;
  title: ComponentChildren;
  text?: string;
  children?: ComponentChildren;
}

function Banner({ icon, title, text, children }: BannerProps) {
  return (
    <section class="own-part on-felt">
      <Icon name={icon} />
      <div>
        <h2>{title}</h2>
        {text && <p>{text}</p>}
      </div>
      {children}
    </section>
  );
}
