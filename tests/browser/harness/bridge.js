// The page's end of `bridge.rs`: it posts the console's lines, and runs the scripts that it is given.
{
  const outbox = [];
  const pause = (millis) => new Promise((done) => setTimeout(done, millis));
  const call = (path, body) =>
    fetch("/bridge/" + path, { method: "POST", body: JSON.stringify(body) }).then((reply) =>
      reply.json(),
    );
  const fault = (text) => outbox.push({ isError: true, text: String(text) });

  for (const level of ["log", "info", "warn", "error"]) {
    console[level] = (text) => outbox.push({ isError: level === "error", text: String(text) });
  }
  addEventListener("error", (event) => fault(event.message));
  addEventListener("unhandledrejection", (event) => fault(event.reason));

  (async () => {
    for (;;) await (outbox.length ? call("post", outbox.splice(0)).catch(() => {}) : pause(10));
  })();
  (async () => {
    for (let id = 0; ;) {
      const job = await call("next", id).catch(() => pause(10));
      if (!job) continue;
      id = job.id;
      try {
        outbox.push({ id, value: await (0, eval)(job.script) });
      } catch (error) {
        outbox.push({ id, error: String(error) });
      }
    }
  })();
}
