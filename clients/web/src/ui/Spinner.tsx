import { t } from "./messages";
import "./Spinner.css";

/** It appears only after a moment, so that a quick answer causes no flicker. */
export function Spinner() {
  return (
    <div class="spinner" role="status">
      <span class="visually-hidden">{t.loading}</span>
    </div>
  );
}
