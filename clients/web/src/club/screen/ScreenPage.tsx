import type { Game } from "@api/games_pb";
import { TournamentStatus } from "@api/tournaments_pb";
import { useEffect, useState } from "preact/hooks";
import { listGames } from "../../api";
import { struggling } from "../../api/retries";
import { t as app } from "../../app/messages";
import { PendingPage } from "../../app/Notice";
import { dotted } from "../../app/Rows";
import { inviteUrl, QrCode } from "../../pages/lobby/InvitePanel";
import { gameName } from "../../pages/wording";
import { Button, LinkButton, useLoad, useTitle } from "../../ui";
import { t } from "../messages";
import { NoTournament } from "../parts";
import { isOver } from "../seats";
import { WhatIsNext, winners } from "../tournament/OwnPart";
import { useAwake } from "../useAwake";
import { useTournament, type View } from "../useTournament";
import { stageOf, titleOf } from "../wording";
import { Board } from "./Board";
import { paginate } from "./layout";

const PAGE_MS = 10_000;

/** The standings for a projector. It needs nobody at the keyboard, and goes to no table. */
export function ScreenPage({ code }: { code: string }) {
  const watching = useTournament(code);
  const games = useLoad(() => listGames(), []);
  useAwake(true);
  if (!watching.value) return <NoTournament {...watching} />;
  if (!games.value && !games.error) return <PendingPage {...games} />;
  return <Screen view={watching.value} games={games.value} />;
}

function Screen({ view, games }: { view: View; games: readonly Game[] | undefined }) {
  const { tournament, standings } = view;
  const title = titleOf(tournament, games);
  const isOpen = tournament.status === TournamentStatus.OPEN;
  const pages = paginate(standings);
  const { page, isHeld, hold, turn } = usePageTurning(pages.length);
  useTitle(dotted(title, t.bigScreen));

  const game = tournament.settings.name && gameName(games, tournament.settings.table?.game);
  return (
    <main class={`big-screen on-felt ${isOpen ? "gathering" : ""}`}>
      <header>
        <h1>
          <bdi>{title}</bdi>
        </h1>
        <p>{dotted(game, stageOf(tournament))}</p>
      </header>
      <Board view={view} columns={pages[page] ?? []} />
      <aside>
        <p class="screen-news">{struggling.value > 0 ? app.reconnecting : <News view={view} />}</p>
        <Invitation view={view} />
      </aside>
      <footer>
        {pages.length > 1 && (
          <div class="screen-pages">
            <Button
              kind="quiet"
              icon={isHeld ? "play" : "pause"}
              label={isHeld ? t.turnPages : t.holdPage}
              onClick={() => hold(!isHeld)}
            />
            <Button kind="quiet" icon="next" label={t.nextPage} onClick={turn} />
            {t.page(page + 1, pages.length)}
          </div>
        )}
        <LinkButton kind="quiet" icon="back" href={`/tournament/${tournament.code}`}>
          {t.back}
        </LinkButton>
        {document.fullscreenEnabled && (
          <Button kind="quiet" icon="screen" onClick={toggleFullScreen}>
            {t.fullScreen}
          </Button>
        )}
      </footer>
    </main>
  );
}

function usePageTurning(pages: number) {
  const [turned, setTurned] = useState(0);
  const [isHeld, hold] = useState(false);
  const page = turned < pages ? turned : 0;
  const turn = () => setTurned((page + 1) % pages);
  useEffect(() => {
    if (isHeld || pages < 2) return;
    const timer = setTimeout(turn, PAGE_MS);
    return () => clearTimeout(timer);
  }, [page, pages, isHeld]);
  return { page, isHeld, hold, turn };
}

function toggleFullScreen() {
  if (document.fullscreenElement) void document.exitFullscreen();
  else void document.documentElement.requestFullscreen();
}

function News({ view }: { view: View }) {
  const { status, activeEntrants } = view.tournament;
  if (status === TournamentStatus.OPEN) return <>{t.entered(activeEntrants)}</>;
  if (status === TournamentStatus.CANCELLED) return <>{t.cancelled}</>;
  if (status === TournamentStatus.FINISHED) return <>{winners(view.standings)}</>;
  return <WhatIsNext view={view} />;
}

function Invitation({ view }: { view: View }) {
  const { code } = view.tournament;
  const { href, host } = inviteUrl(`/tournament/${code}`);
  return (
    <div class="screen-invite">
      <h2>{isOver(view) ? t.scanForResults : t.scanToPlay}</h2>
      <QrCode text={href} />
      <p translate={false}>{host}/join</p>
      <strong translate={false}>
        <span>{code.slice(0, code.length / 2)}</span>
        <span>{code.slice(code.length / 2)}</span>
      </strong>
    </div>
  );
}
