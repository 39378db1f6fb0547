import { TableService } from "@api/play_pb";
import { RecordSchema } from "@api/record_pb";
import { toJsonString } from "@bufbuild/protobuf";
import { client } from "../api";
import { saveFile } from "./files";

/** Saves a finished match's record, as the JSON that `cardhall verify` reads. */
export async function downloadRecord(tableId: string) {
  const { record } = await client(TableService).getRecord({ tableId });
  if (!record) return;
  const json = toJsonString(RecordSchema, record, {
    useProtoFieldName: true,
    alwaysEmitImplicit: true,
    prettySpaces: 2,
  });
  saveFile(`${record.game}-${tableId}.json`, "application/json", `${json}\n`);
}
