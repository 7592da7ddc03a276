// A Grantline client for browsers and Node.js. docs/guides/clients.md explains it.

/** A refusal, or a request that failed for good. Branch on `code`. */
export class GrantlineError extends Error {
  constructor({ code, detail, requestId }) {
    super(detail);
    Object.assign(this, { code, requestId });
  }
}

/** `getToken` is called before each try, so that it can renew a token that has expired. */
export function connect(url, getToken) {
  /** Repeats a call, unchanged, until it has a final answer or the signal is aborted. */
  async function call(route, { headers, signal = AbortSignal.timeout(60_000), ...request }) {
    for (let tries = 0; ; tries++) {
      const answer = await tryOnce(`${url}/v1/${route}`, {
        ...request,
        headers: { Authorization: `Bearer ${await getToken()}`, Prefer: "wait=10", ...headers },
        signal: AbortSignal.any([signal, AbortSignal.timeout(15_000)]),
      });
      if (answer?.status === 200) return JSON.parse(answer.text);
      if (answer && isFinalProblem(answer)) throw new GrantlineError(JSON.parse(answer.text));

      signal.throwIfAborted();
      // The random part keeps clients that failed together from coming back together.
      const seconds = (answer?.retryAfter ?? 0) + Math.random() * Math.min(8, 0.25 * 2 ** tries);
      await new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
    }
  }

  return {
    get: (route, signal) => call(route, { signal }),

    /** Resolves to the result. If it ends with anything but a GrantlineError, send the same key again later. */
    async send(route, key, body = {}, signal = undefined) {
      const headers = { "Idempotency-Key": key, "Content-Type": "application/json" };
      return (await call(route, { method: "POST", headers, body: JSON.stringify(body), signal })).result;
    },
  };
}

/** Resolves to null if no whole answer came, in which case the request may or may not be stored. */
async function tryOnce(url, request) {
  try {
    const response = await fetch(url, request);
    return {
      status: response.status,
      isProblem: response.headers.get("Content-Type") === "application/problem+json",
      retryAfter: Number(response.headers.get("Retry-After")) || 0,
      text: await response.text(),
    };
  } catch {
    return null;
  }
}

/** A 500 is final only if it was stored. An error page from a proxy never is. */
function isFinalProblem({ status, isProblem, text }) {
  return isProblem && status !== 429 && (status < 500 || "requestId" in JSON.parse(text));
}
