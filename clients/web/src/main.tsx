import "./styles/base.css";
import { effect } from "@preact/signals";
import { render } from "preact";
import { App } from "./app/App";
import { makeInstallable } from "./app/install";
import { redeemLoginCode } from "./app/localLogin";
import { reloadWhenOutdated } from "./app/upgrades";
import { language } from "./i18n";
import { applyPreferences } from "./preferences";

applyPreferences(document.documentElement);
effect(() => {
  document.documentElement.lang = language.value;
});

reloadWhenOutdated();
makeInstallable();

const root = document.getElementById("app");
addEventListener("hashchange", redeemLoginCode);
redeemLoginCode().then(() => root && render(<App />, root));
