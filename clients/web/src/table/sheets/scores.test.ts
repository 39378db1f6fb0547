import { EventSchema } from "@api/cards_pb";
import { fromJson } from "@bufbuild/protobuf";
import { expect, test } from "vitest";
import { netPayments } from "./scores";

test("payments both ways are set against each other", () => {
  const payments = [
    { fromSeat: 0, toSeat: 1, amount: 1 },
    { fromSeat: 1, toSeat: 0, amount: 3 },
    { fromSeat: 2, toSeat: 1, amount: 2 },
    { fromSeat: 1, toSeat: 2, amount: 2 },
    { fromPot: "pot", toSeat: 0, amount: 9 },
  ];
  expect(netPayments([fromJson(EventSchema, { payments })])).toEqual([
    { payer: 1, payee: 0, amount: 2 },
    { payer: "pot", payee: 0, amount: 9 },
  ]);
});
