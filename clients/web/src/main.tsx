import "./styles/base.css";
import { effect } from "@preact/signals";
import { render } from "preact";
import { App } from "./app/App";
import { language } from "./i18n";
import { applyPreferences } from "./preferences";

applyPreferences(document.documentElement);
effect(() => {
  document.documentElement.lang = language.value;
});

const root = document.getElementById("app");
if (root) render(<App />, root);
