import { downloadRecord } from "../app/record";
import { Button, useAction } from "../ui";
import { t } from "./messages";

export function ExportButton({ tableId }: { tableId: string }) {
  const { run, busy } = useAction(() => downloadRecord(tableId));
  return (
    <Button icon="download" busy={busy} onClick={() => run()}>
      {t.export}
    </Button>
  );
}
