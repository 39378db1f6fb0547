import { useState } from "preact/hooks";
import { explain } from "../api";
import { tables } from "../live/calls";
import { ExportButton } from "../replay/ExportButton";
import { Button, Icon, type IconName, Sheet, useLoad } from "../ui";
import { checkShuffle, type Finding, type Outcome } from "./check";
import { savedEvidence } from "./evidence";
import { t } from "./messages";
import "./ShuffleCheck.css";

const ICONS: Record<Outcome, IconName> = { passed: "check", unchecked: "minus", failed: "warning" };

async function loadReport(tableId: string, signal: AbortSignal) {
  const { record } = await tables.getRecord({ tableId }, { signal });
  const seen = savedEvidence(tableId).read();
  if (!record || !seen) throw new Error("there is nothing to check");
  return checkShuffle(tableId, record, seen);
}

/** The verdict on a finished match's shuffles. A tap opens what was checked, and what was not. */
export function ShuffleCheck({ tableId }: { tableId: string }) {
  const { value: report, error, reload } = useLoad((stop) => loadReport(tableId, stop), [tableId]);
  const [open, setOpen] = useState(false);
  const outcome = report?.outcome ?? "unchecked";
  const verdict = report ? t[outcome] : error ? t.noRecord : t.checking;
  const footer = error ? (
    <Button onClick={reload}>{t.tryAgain}</Button>
  ) : (
    <ExportButton tableId={tableId} />
  );

  return (
    <div class="shuffle-check" data-outcome={outcome}>
      <Button
        kind="quiet"
        icon={outcome === "failed" ? "warning" : outcome === "passed" ? "shield" : "help"}
        aria-haspopup="dialog"
        onClick={() => setOpen(true)}
      >
        <span aria-live="polite">{verdict}</span>
      </Button>
      {open && (
        <Sheet title={verdict} footer={footer} onClose={() => setOpen(false)}>
          {report ? <Findings findings={report.findings} /> : !!error && <p>{explain(error)}</p>}
        </Sheet>
      )}
    </div>
  );
}

function Findings({ findings }: { findings: Finding[] }) {
  const rules: Finding = { outcome: "unchecked", text: t.needsRules };
  return (
    <div class="stack">
      <p>{t.intro}</p>
      <ul class="findings">
        {[...findings, rules].map(({ outcome, text }) => (
          <li key={text} data-outcome={outcome}>
            <Icon name={ICONS[outcome]} />
            <p>
              <strong>{t[`${outcome}Mark`]}</strong> {text}
            </p>
          </li>
        ))}
      </ul>
      <p class="soft">{t.operator}</p>
    </div>
  );
}
