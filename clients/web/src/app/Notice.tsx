import type { ComponentChildren } from "preact";
import { explain, reasonOf } from "../api";
import { Button, LinkButton, type Loading, Spinner } from "../ui";
import { CardFan } from "./CardFan";
import { t } from "./messages";
import { Page } from "./Page";
import "./Notice.css";

interface Props {
  title: string;
  text: string;
  /** Buttons that offer a way on. One to the front page follows them. */
  children?: ComponentChildren;
}

/** A whole page that says why there is nothing here. */
export function Notice({ title, text, children }: Props) {
  return (
    <Page title={title}>
      <div class="notice">
        <CardFan indices={["", "", "?"]} suit={3} />
        <h1>{title}</h1>
        <p class="soft">{text}</p>
        <div class="notice-ways">
          {children}
          <LinkButton href="/" kind={children ? "plain" : "main"}>
            {t.home}
          </LinkButton>
        </div>
      </div>
    </Page>
  );
}

/** The page to show while something that all of it needs is on its way, or has failed to come. */
export function PendingPage({ error, reload }: Omit<Loading<unknown>, "value">) {
  if (!error) {
    return (
      <Page title="">
        <Spinner />
      </Page>
    );
  }
  if (reasonOf(error) === "UNKNOWN_GAME")
    return <Notice title={t.noSuchGame} text={explain(error)} />;
  return (
    <Notice title={t.failed} text={explain(error)}>
      <Button kind="main" onClick={reload}>
        {t.tryAgain}
      </Button>
    </Notice>
  );
}

/** The same, for a part of a page. */
export function Pending({ error, reload }: Omit<Loading<unknown>, "value">) {
  if (!error) return <Spinner />;
  return (
    <div class="empty" role="alert">
      <p>{explain(error)}</p>
      <Button onClick={reload}>{t.tryAgain}</Button>
    </div>
  );
}

/** Stands in for a list with nothing in it. */
export function Empty({ text, children }: Omit<Props, "title">) {
  return (
    <div class="empty">
      <p>{text}</p>
      {children}
    </div>
  );
}
