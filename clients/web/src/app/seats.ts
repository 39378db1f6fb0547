import type { Reservation } from "@api/table_pb";
import { useLocation } from "preact-iso";

/** Gives the way to a reserved seat. A lobby or a wait is `replace`d, so that Back skips it. */
export function useGoToSeat() {
  const { route } = useLocation();
  return (reservation: Reservation | undefined, { replace = false } = {}) => {
    if (reservation) route(`/table/${reservation.tableId}`, replace);
  };
}
