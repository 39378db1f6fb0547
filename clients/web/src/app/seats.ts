import type { Reservation } from "@api/table_pb";
import { useEffect } from "preact/hooks";
import { useLocation } from "preact-iso";

/** Gives the way to a reserved seat. A lobby or a wait is `replace`d, so that Back skips it. */
export function useGoToSeat() {
  const { route } = useLocation();
  return (reservation: Reservation | undefined, { replace = false } = {}) => {
    if (reservation) route(`/table/${reservation.tableId}`, replace);
  };
}

/** Fetches the table's code during a wait, since a seat must be taken soon after it is given. */
export function usePreloadedTable() {
  useEffect(() => void import("../pages/TablePage"), []);
}
