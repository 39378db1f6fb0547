import { LocationProvider } from "preact-iso";
import { Toasts } from "../ui/Toast";
import { Routes } from "./routes";

export function App() {
  return (
    <LocationProvider>
      <Routes />
      <Toasts />
    </LocationProvider>
  );
}
