import { useEffect } from "preact/hooks";
import { Button } from "../../ui";
import { spokenTime, URGENT_SECONDS, useClock } from "../clock";
import { t } from "../messages";
import { isForced } from "../move/forced";
import { useSession } from "../session";

interface Props {
  label: string;
  onClose: () => void;
}

/** Closes a sheet that opened by itself. It shows the player's clock, and won't let it run out. */
export function CloseButton({ label, onClose }: Props) {
  const prompt = useSession().update.value?.prompt;
  const clock = useClock();
  const seconds = prompt && !isForced(prompt) ? clock?.seconds : undefined;
  const isUrgent =
    seconds !== undefined && seconds <= URGENT_SECONDS * 1.5 && (clock?.share ?? 1) <= 0.6;

  useEffect(() => {
    if (isUrgent) onClose();
  }, [isUrgent]);

  return (
    <Button kind="main" class="close-button" aria-label={label} autofocus onClick={onClose}>
      {label}
      {seconds !== undefined && (
        <small>
          {t.yourTurn} {t.timeLeft(spokenTime(seconds))}
        </small>
      )}
    </Button>
  );
}
