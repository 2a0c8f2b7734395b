// The public API. Addresses are relative, so a proxy may mount the server under any prefix.

import { notify } from "./notice.js";
import { askForToken, currentToken } from "./token.js";

// 429 is from a proxy that limits the rate of requests.
const BUSY_STATUSES = [429, 503];
const BUSY_RETRIES = 4;

// Someone stepping through a game should not start a search at every position passed.
export const STEPPING_DELAY_MS = 120;

/** An answer that is an error, or none at all (status 0). */
export class ApiError extends Error {
  /** @param {string} message @param {number} status */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** @param {number} milliseconds @param {AbortSignal} [signal] @returns {Promise<void>} */
export function pause(milliseconds, signal) {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    setTimeout(resolve, milliseconds);
    signal?.addEventListener("abort", () => reject(signal.reason), { once: true });
  });
}

/** @param {Response} response */
async function errorOf(response) {
  /** @type {Partial<Api.ErrorAnswer> | null} A proxy's error may not be JSON. */
  const body = await response.json().catch(() => null);
  return new ApiError(body?.error?.message ?? `The server answered ${response.status}.`, response.status);
}

/** Turns a broken connection into words; an abort stays an abort. @param {unknown} error @returns {never} */
function unreachable(error) {
  throw error instanceof TypeError ? new ApiError("The server cannot be reached.", 0) : error;
}

/** @param {Response} response @param {AbortSignal} [signal] */
async function waitOutBusy(response, signal) {
  const dismiss = notify("The server is busy. Trying again shortly…");
  const seconds = Number(response.headers.get("Retry-After")) || 1;
  // The jitter keeps the clients that were refused together from coming back together.
  await pause(seconds * (1000 + 250 * Math.random()), signal).finally(dismiss);
}

/**
 * Sends a request, again if the server is busy, or once there is a token for a 401.
 * @param {string} path @param {BodyInit} [body] @param {AbortSignal} [signal]
 */
async function send(path, body, signal) {
  for (let refusals = 0; ;) {
    const token = currentToken();
    const headers = token ? { Authorization: `Bearer ${token}` } : undefined;
    const method = body === undefined ? "GET" : "POST";
    const response = await fetch(path, { method, headers, body, signal }).catch(unreachable);
    if (response.ok) return response;
    const error = await errorOf(response);
    if (response.status === 401 && (token !== currentToken() || (await askForToken()))) continue;
    if (!BUSY_STATUSES.includes(response.status) || refusals++ === BUSY_RETRIES) throw error;
    await waitOutBusy(response, signal);
  }
}

/** @param {string} path @param {BodyInit} [body] @param {AbortSignal} [signal] */
async function call(path, body, signal) {
  const response = await send(path, body, signal);
  const answer = await response.json().catch(unreachable);
  signal?.throwIfAborted();
  return answer;
}

/**
 * Reads server-sent events. EventSource would not do: it cannot POST or carry a token.
 * @param {Response} response
 */
async function* events(response) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  while (reader) {
    const { done, value } = await reader.read().catch(unreachable);
    if (done) return;
    const blocks = (rest + value).split("\n\n");
    rest = blocks.pop() ?? "";
    for (const block of blocks) {
      const data = /^data: ?(.*)$/m.exec(block)?.[1];
      if (data) yield { name: /^event: ?(.*)$/m.exec(block)?.[1], data: JSON.parse(data) };
    }
  }
}

/** @param {string} path @param {object} request @param {AbortSignal} signal @param {(data: any) => void} onProgress */
async function stream(path, request, signal, onProgress) {
  const response = await send(path, JSON.stringify({ ...request, stream: true }), signal);
  for await (const { name, data } of events(response)) {
    signal.throwIfAborted();
    if (name === "result") return data;
    if (name === "error") throw new ApiError(data.error.message, response.status);
    if (name === "progress") onProgress(data);
  }
  throw new ApiError("The server's answer broke off.", 0);
}

// Once its signal is aborted, none of these calls back or resolves: a stale answer goes nowhere.
export const api = {
  /** @returns {Promise<Api.Games>} */
  games: () => call("v1/games"),

  /** @param {Api.PositionRequest} request @param {AbortSignal} [signal] @returns {Promise<Api.Position>} */
  position: (request, signal) => call("v1/position", JSON.stringify(request), signal),

  /**
   * The position that query fields and a game file describe.
   * @param {URLSearchParams} fields @param {Blob | string} file @param {AbortSignal} signal
   * @returns {Promise<Api.Position>}
   */
  read: (fields, file, signal) => call(`v1/position?${fields}`, file, signal),

  /** @param {Api.AnalyzeRequest} request @param {AbortSignal} signal @returns {Promise<Api.Analysis>} */
  analyze: (request, signal) => call("v1/analyze", JSON.stringify(request), signal),

  /**
   * @param {Api.AnalyzeRequest} request @param {AbortSignal} signal
   * @param {(progress: Api.Progress) => void} onProgress
   * @returns {Promise<Api.Analysis>}
   */
  analyzeLive: (request, signal, onProgress) => stream("v1/analyze", request, signal, onProgress),

  /** @param {Api.SolveRequest} request @param {AbortSignal} signal @returns {Promise<Api.Solution>} */
  solve: (request, signal) => call("v1/solve", JSON.stringify(request), signal),

  /**
   * @param {Api.ReviewRequest} request @param {AbortSignal} signal
   * @param {(entry: Api.ReviewedMove) => void} onMove
   * @returns {Promise<Api.Review>}
   */
  review: (request, signal, onMove) => stream("v1/review", request, signal, onMove),
};
