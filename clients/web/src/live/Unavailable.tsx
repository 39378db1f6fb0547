import { explain, reasonOf } from "../api";
import { struggling } from "../api/retries";
import { Notice } from "../app/Notice";
import { Button, Spinner } from "../ui";
import { t } from "./messages";
import "./live.css";

/** Stands in for a table that hasn't come yet, or that can't be shown. */
export function Unavailable({ error, late }: { error: unknown; late?: boolean }) {
  if (!error) {
    return (
      <main class="table-opening">
        <h1 class="visually-hidden">{t.opening}</h1>
        <Spinner />
        <p role="status">{(late || struggling.value > 0) && t.stillTrying}</p>
      </main>
    );
  }
  if (reasonOf(error) === "TABLE_NOT_FOUND") {
    return <Notice title={t.noTable} text={t.noTableText} />;
  }
  return (
    <Notice title={t.cannotOpen} text={explain(error)}>
      <Button kind="main" onClick={() => location.reload()}>
        {t.tryAgain}
      </Button>
    </Notice>
  );
}
