import type { ComponentChildren } from "preact";
import "./Rows.css";

export function Rows({ children }: { children: ComponentChildren }) {
  return <ul class="rows">{children}</ul>;
}

interface Props {
  /** A number or an icon, in a circle. */
  badge: ComponentChildren;
  title: ComponentChildren;
  details?: ComponentChildren;
  /** Makes the whole row a link. */
  href?: string;
  /** With no `href`, makes the whole row a button. */
  onClick?: () => void;
  /** Marks the row in gold. */
  marked?: boolean;
  /** What stands at its end, such as a button. */
  children?: ComponentChildren;
}

export function Row({ badge, title, details, href, onClick, marked, children }: Props) {
  const Text = href ? "a" : onClick ? "button" : "div";
  return (
    <li class={marked ? "row row-marked" : "row"}>
      <span class="row-badge">{badge}</span>
      <Text class="row-text" href={href} onClick={onClick}>
        <span class="row-title">{title}</span>{" "}
        {details && <span class="row-details">{details}</span>}
      </Text>
      {children}
    </li>
  );
}

/** Joins the parts of a row's details, leaving out those that are absent. */
export function dotted(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(" · ");
}
