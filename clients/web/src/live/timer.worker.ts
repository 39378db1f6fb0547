// Answers on the port that it is given, after the milliseconds that it is sent.
addEventListener("message", ({ data: ms, ports: [port] }) => {
  setTimeout(() => port?.postMessage(null), ms);
});
