import { signal, useSignalEffect } from "@preact/signals";
import type { RefObject } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { Announcer } from "./Announcer";
import { Caption } from "./Caption";
import { Felt } from "./felt/Felt";
import { HandView } from "./hand/HandView";
import { OwnSeat } from "./hand/OwnSeat";
import { t } from "./messages";
import type { TableProps } from "./model";
import { Dock } from "./move/Dock";
import { onMoveKey } from "./move/keys";
import { prepareFlights } from "./playback/flights";
import { allowSound, playSoundOf, prepareSound } from "./playback/sound";
import { Session, SessionContext } from "./session";
import { JoinBanner } from "./sheets/Join";
import { Log } from "./sheets/Log";
import { Sheets } from "./sheets/Sheets";
import { Standings } from "./sheets/Standings";
import { TopBar } from "./TopBar";
import { useSize } from "./useSize";
import "./Table.css";

/** From this width, the log lies beside the table. */
const WIDTH_WITH_LOG = 1100;

/** Fills the window, with its own top bar: put it outside the app's frame. */
export function Table(props: TableProps) {
  const session = useMemo(() => new Session(signal(props)), [props.feed]);
  const root = useRef<HTMLElement>(null);
  const hasLog = useSize(root).width >= WIDTH_WITH_LOG;
  useLayoutEffect(() => {
    session.props.value = props;
  });
  useFlights(session, root);
  useLayoutEffect(() => session.start(), [session]);
  useFocusOnTurn(session, root);
  useSignalEffect(prepareSound);

  const seat = session.update.value?.seat;
  const step = session.playback.step.value;
  const result = step?.settles ? step.change.update.result : undefined;
  const showsStandings = result && !props.controls;

  return (
    <SessionContext.Provider value={session}>
      <main
        ref={root}
        class={`table-screen ${hasLog ? "with-log" : ""}`}
        onClick={allowSound}
        onKeyDown={(event) => onMoveKey(session, event)}
      >
        <TopBar hasLog={hasLog} />
        {showsStandings ? (
          <Standings result={result} />
        ) : (
          <>
            <div class="cloth">
              <JoinBanner />
              <Felt />
              <Caption />
              {seat !== undefined && <OwnSeat seat={seat} />}
              {seat !== undefined && <HandView />}
            </div>
            <Dock />
          </>
        )}
        {hasLog && (
          <section class="side-log" aria-label={t.log}>
            <Log />
          </section>
        )}
        <Sheets />
        <Announcer />
        <div class="flights" aria-hidden="true" />
      </main>
    </SessionContext.Provider>
  );
}

/** Measures before each step is drawn, and launches its cards and chips once it has been. */
function useFlights(session: Session, root: RefObject<HTMLElement | null>) {
  useLayoutEffect(() => {
    session.playback.onStep = ({ event, ms, settles, change }) => {
      if (!event) return;
      if (ms || (settles && !change.jump)) playSoundOf(event);
      if (ms && root.current) requestAnimationFrame(prepareFlights(root.current, event));
    };
  }, [session, root]);
}

/** A move takes its button or card away. The next prompt then gives a keyboard somewhere to be. */
function useFocusOnTurn(session: Session, root: RefObject<HTMLElement | null>) {
  const turn = session.turn.value;
  useLayoutEffect(() => {
    if (!turn) return;
    const frame = requestAnimationFrame(() => {
      if (document.activeElement !== document.body) return;
      const needsCards = turn.prompt.choices.some((choice) => choice.maxCards > 0);
      const place = needsCards ? ".hand-card[tabindex='0']" : "[data-main]";
      root.current?.querySelector<HTMLElement>(place)?.focus({ preventScroll: true });
    });
    return () => cancelAnimationFrame(frame);
  }, [turn, root]);
}
