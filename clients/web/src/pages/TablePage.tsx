import { Spinner } from "../ui";

export default function TablePage(_: { id: string }) {
  return <Spinner />;
}
