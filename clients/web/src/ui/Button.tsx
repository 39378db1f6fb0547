import type { ComponentChildren, ComponentProps } from "preact";
import { Icon, type IconName } from "./Icon";
import "./Button.css";

interface Look {
  /** "main" is gold, and a screen has at most one. */
  kind?: "main" | "solid" | "plain" | "quiet" | "danger";
  icon?: IconName;
  /** The name of a button that shows only its icon. */
  label?: string;
  wide?: boolean;
  class?: string;
  children?: ComponentChildren;
}

function classes({ kind = "plain", wide, children, class: extra }: Look): string {
  const names = ["button", `button-${kind}`, wide && "button-wide", !children && "button-round"];
  return [...names, extra].filter(Boolean).join(" ");
}

type ButtonProps = Look & { busy?: boolean } & Omit<ComponentProps<"button">, keyof Look>;

/** While it is `busy` it ignores taps, but keeps the focus, which a disabled button would lose. */
export function Button(props: ButtonProps) {
  const { kind, icon, label, wide, busy, children, onClick, ...rest } = props;
  return (
    <button
      type="button"
      aria-label={label}
      title={label}
      aria-busy={busy || undefined}
      {...rest}
      class={classes(props)}
      onClick={busy ? (event) => event.preventDefault() : onClick}
    >
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

/** A link that looks like a button. */
export function LinkButton(props: Look & { href: string }) {
  return (
    <a href={props.href} class={classes(props)} aria-label={props.label} title={props.label}>
      {props.icon && <Icon name={props.icon} />}
      {props.children}
    </a>
  );
}
