import { adoptToken } from "../api/login";

/**
 * `cardhall web` opens `/#login=CODE`. The code works once, and gives the terminal's login. If it
 * has been used, the browser carries on as whoever it was.
 */
export async function redeemLoginCode() {
  const code = new URLSearchParams(location.hash.slice(1)).get("login");
  if (!code) return;
  history.replaceState(null, "", location.pathname + location.search);
  try {
    const headers = { "cardhall-login-code": code };
    const response = await fetch("/local-login", { method: "POST", headers });
    if (response.ok) await adoptToken((await response.json()).token);
  } catch (error) {
    console.warn(error);
  }
}
