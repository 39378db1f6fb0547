import { TableService } from "@api/play_pb";
import { RecordSchema } from "@api/record_pb";
import { toJsonString } from "@bufbuild/protobuf";
import { client } from "../api";

const URL_LIFE_MS = 60_000;

/** Saves a finished match's record, as the JSON that `cardhall verify` reads. */
export async function downloadRecord(tableId: string) {
  const { record } = await client(TableService).getRecord({ tableId });
  if (!record) return;
  const json = toJsonString(RecordSchema, record, {
    useProtoFieldName: true,
    alwaysEmitImplicit: true,
    prettySpaces: 2,
  });
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([json, "\n"], { type: "application/json" }));
  link.download = `${record.game}-${tableId}.json`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), URL_LIFE_MS);
}
