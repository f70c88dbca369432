// Requests to the server. Aborting one ends its work there.

export async function ask(job, request = {}, signal = undefined) {
  let response;
  try {
    const headers = { "Content-Type": "application/json" };
    response = await fetch(`jobs/${job}`, { method: "POST", headers, body: JSON.stringify(request), signal });
  } catch (error) {
    if (signal?.aborted) throw error;
    throw new Error("The studio does not answer. Is “fabgen serve” still running?");
  }
  const reply = await response.json();
  signal?.throwIfAborted();
  if (!response.ok) throw new Error(reply.error);
  return reply;
}

/** Only the newest piece of work counts: `next` aborts the one before. */
export class Latest {
  #controller;

  next() {
    this.#controller?.abort();
    this.#controller = new AbortController();
    return this.#controller.signal;
  }
}

export function pause(milliseconds, signal) {
  return new Promise((resolve, reject) =>
    setTimeout(() => (signal.aborted ? reject(signal.reason) : resolve()), milliseconds));
}
