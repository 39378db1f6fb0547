// The service worker. It caches nothing, so it can never hold a page back from an upgrade.

const OFFLINE_PAGE = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta http-equiv="refresh" content="3">
<title>Cardhall</title>
<style>body { margin: 30vh 1.5rem; font: 1.1rem/1.5 system-ui; text-align: center }</style>
<h1>Cardhall</h1>
<p>The server can’t be reached. This page will come back by itself.
<p lang="zh-Hant">無法連接伺服器。連線恢復後，頁面會自動載入。`;

function offline() {
  const headers = { "content-type": "text/html; charset=utf-8" };
  return new Response(OFFLINE_PAGE, { status: 503, headers });
}

async function load(request) {
  const response = await fetch(request).catch(offline);
  return response.status >= 500 ? offline() : response;
}

async function show(address) {
  const { href } = new URL(address, self.location.origin);
  const tabs = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  const tab = tabs.find((each) => each.url === href);
  await (tab ? tab.focus() : self.clients.openWindow(href));
}

self.addEventListener("install", () => self.skipWaiting());

self.addEventListener("fetch", (event) => {
  if (event.request.mode === "navigate") event.respondWith(load(event.request));
});

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(show(event.notification.data?.url ?? "/"));
});
