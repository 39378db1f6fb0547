// Markdown is not here, so that its parser is loaded only by those who import it.
export { Button, LinkButton } from "./Button";
export { Field, type Item, Segments, Select, Switch } from "./Field";
export { Form } from "./Form";
export { type Loading, useAction, useLoad, useTitle } from "./hooks";
export { Icon, type IconName } from "./Icon";
export { Confirm, Sheet } from "./Sheet";
export { Spinner } from "./Spinner";
export { toast } from "./Toast";
