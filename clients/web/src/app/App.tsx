import { useEffect, useErrorBoundary, useRef } from "preact/hooks";
import { LocationProvider, useLocation } from "preact-iso";
import { me } from "../api";
import { loggedIn } from "../api/login";
import { Button, useLoad } from "../ui";
import { Toasts } from "../ui/Toast";
import { enteredTournament } from "./entered";
import { LoginSheet } from "./LoginSheet";
import { t } from "./messages";
import { Notice } from "./Notice";
import { Routes } from "./routes";

export function App() {
  return (
    <LocationProvider>
      <CurrentPage key={usePlayerChanges()} />
      {enteredTournament.value && loggedIn.value && <Rounds code={enteredTournament.value} />}
      <LoginSheet />
      <Toasts />
    </LocationProvider>
  );
}

function CurrentPage() {
  const [fault, clearFault] = useErrorBoundary((error) => console.error(error));
  useEffect(() => fault && clearFault(), [useLocation().url]);
  if (!fault) return <Routes />;
  return (
    <Notice title={t.failed} text={t.crashed}>
      <Button kind="main" onClick={() => location.reload()}>
        {t.reload}
      </Button>
    </Notice>
  );
}

function Rounds({ code }: { code: string }) {
  const loaded = useLoad(() => import("../club/RoundWatcher"), []).value;
  return loaded ? <loaded.RoundWatcher key={code} code={code} /> : null;
}

/** Counts the times that the player has logged out or become another, in this tab or any. */
function usePlayerChanges(): number {
  const id = me.value?.id;
  const last = useRef({ id, changes: 0 }).current;
  if (last.id && last.id !== id) last.changes += 1;
  last.id = id;
  return last.changes;
}
