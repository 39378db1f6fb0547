import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { useLocation } from "preact-iso";
import { me } from "../api";
import { struggling } from "../api/retries";
import { Icon, type IconName, LinkButton, useTitle } from "../ui";
import { t } from "./messages";
import "./Page.css";

interface Props {
  /** For the tab. The page brings its own `h1`. */
  title: string;
  wide?: boolean;
  children: ComponentChildren;
}

let isFirstPage = true;

/** The frame around every page but the table. */
export function Page({ title, wide, children }: Props) {
  const main = useRef<HTMLElement>(null);
  useTitle(title);
  useEffect(() => {
    // A screen reader starts at the top of a loaded page, but must be led to one drawn in place.
    if (!isFirstPage && !main.current?.contains(document.activeElement)) {
      main.current?.focus({ preventScroll: true });
    }
    isFirstPage = false;
  }, []);

  return (
    <div class="frame">
      <header class="masthead">
        <a class="skip" href="#content">
          {t.skip}
        </a>
        <a class="brand" href="/">
          <img src="/icon.svg" alt="" width="32" height="32" />
          Cardhall
        </a>
        <nav class="sections" aria-label={t.sections}>
          <Section href="/" icon="home" label={t.play} />
          <Section href="/lobbies" icon="people" label={t.tables} />
          <Section href="/tournaments" icon="flag" label={t.club} />
          <Section href="/history" icon="clock" label={t.history} />
          <Section href="/leaders" icon="trophy" label={t.leaders} />
        </nav>
        <LinkButton href="/account" kind="quiet" icon="person" class="masthead-account">
          {me.value && <span class="visually-hidden">{t.account}: </span>}
          <bdi>{me.value?.name ?? t.account}</bdi>
        </LinkButton>
        <LinkButton href="/settings" kind="quiet" icon="settings" label={t.settings} />
      </header>
      <main id="content" ref={main} tabIndex={-1} class={wide ? "page page-wide" : "page"}>
        {children}
      </main>
      <div class="connection" role="status">
        {struggling.value > 0 && <p>{t.reconnecting}</p>}
      </div>
    </div>
  );
}

function Section({ href, icon, label }: { href: string; icon: IconName; label: string }) {
  const here = `/${useLocation().path.split("/")[1]}` === href;
  return (
    <a href={href} aria-current={here ? "page" : undefined}>
      <Icon name={icon} />
      {label}
    </a>
  );
}

/** A page's main buttons, which stay under the thumb on a phone. */
export function Actions({ children }: { children: ComponentChildren }) {
  return <div class="page-actions">{children}</div>;
}

/** A titled part of a page. */
export function Panel({ title, children }: { title?: string; children: ComponentChildren }) {
  return (
    <section class="panel stack">
      {title && <h2>{title}</h2>}
      {children}
    </section>
  );
}
