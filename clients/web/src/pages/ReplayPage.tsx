import { Spinner } from "../ui";

export default function ReplayPage(_: { id: string }) {
  return <Spinner />;
}
