import { signal } from "@preact/signals";
import "./Toast.css";

const SHOWN_MS = 5000;

const current = signal<{ text: string } | undefined>(undefined);

/** Shows a short notice for a few seconds, and has a screen reader say it. */
export function toast(text: string) {
  const notice = { text };
  current.value = notice;
  setTimeout(() => {
    if (current.peek() === notice) current.value = undefined;
  }, SHOWN_MS);
}

/** The frame has the only one. */
export function Toasts() {
  const notice = current.value;
  return (
    <div class="toasts" role="status">
      {notice && (
        // As a popover it lies above an open sheet.
        <p key={notice} class="toast" popover="manual" ref={(element) => element?.showPopover?.()}>
          {notice.text}
        </p>
      )}
    </div>
  );
}
