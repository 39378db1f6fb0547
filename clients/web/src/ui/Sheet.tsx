import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "./Button";
import { t } from "./messages";
import "./Sheet.css";

interface Props {
  title: string;
  /** Called on Escape, the close button or a tap outside. Stop rendering the sheet to close it. */
  onClose: () => void;
  /** Buttons that stay in view below the content. */
  footer?: ComponentChildren;
  class?: string;
  children?: ComponentChildren;
}

/** A modal dialog: at the bottom of a phone, and in the middle of a larger screen. */
export function Sheet({ title, onClose, footer, class: extra = "", children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();

  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    return () => element?.close(); // which gives the focus back
  }, []);

  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: Escape is the key, and it comes as `cancel`
    <dialog
      ref={dialog}
      class={`sheet ${extra}`}
      aria-labelledby={titleId}
      onCancel={onClose}
      onClick={(event) => event.target === dialog.current && onClose()}
    >
      <div class="sheet-head">
        <h2 id={titleId}>{title}</h2>
        <Button kind="quiet" icon="close" label={t.close} onClick={onClose} />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it */}
      <div class="sheet-body" tabIndex={0}>
        {children}
      </div>
      {footer && <div class="sheet-foot">{footer}</div>}
    </dialog>
  );
}

interface ConfirmProps extends Omit<Props, "footer"> {
  /** The words on the button that goes ahead. */
  action: string;
  danger?: boolean;
  busy?: boolean;
  onConfirm: () => void;
}

/** Asks before something that can't be undone. */
export function Confirm({ action, danger, busy, onConfirm, ...sheet }: ConfirmProps) {
  const footer = (
    <>
      <Button onClick={sheet.onClose}>{t.cancel}</Button>
      <Button kind={danger ? "danger" : "main"} busy={busy} onClick={onConfirm}>
        {action}
      </Button>
    </>
  );
  return <Sheet {...sheet} footer={footer} />;
}
