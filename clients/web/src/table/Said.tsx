import { CardText } from "../cards/CardText";
import { useSession } from "./session";

/** The server's words, which may name cards and players. */
export function Said({ text }: { text: string }) {
  return <CardText text={text} names={useSession().names.value} />;
}

/** For a label that stands alone. */
export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
