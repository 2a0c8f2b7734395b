// The public API. Addresses are relative, so a proxy may mount the server under any prefix.

import { notify } from "./notice.js";
import { plain, PLAIN_ERRORS } from "./plain.js";
import { askForToken, currentToken } from "./token.js";

// 429 is from a proxy that limits the rate of requests.
const BUSY_STATUSES = [429, 503];
const BUSY_RETRIES = 4;

// How long the server may be silent, beyond the time that a request gives it.
const PATIENCE_MS = 30_000;

// Someone stepping through a game should not start a search at every position passed.
export const STEPPING_DELAY_MS = 120;

/** An answer that is an error, or none at all (status 0). */
export class ApiError extends Error {
  /** @param {{message: string, code?: string}} error @param {number} status */
  constructor({ message, code = "" }, status) {
    super(PLAIN_ERRORS[code] ?? plain(message));
    this.original = message;
    this.code = code;
    this.status = status;
  }
}

/** Whether the rules refused a set-up. @param {unknown} error */
export const isRefusedBoard = (error) => error instanceof ApiError && error.code === "illegal_position";

/** Calls a request off when the server has been silent for too long. */
class Watchdog {
  #silence = new AbortController();

  /** @param {AbortSignal} [signal] The caller's. @param {Api.AnalyzeRequest} [request] */
  constructor(signal, { time_ms = 0, time_left_ms = 0 } = {}) {
    this.signal = AbortSignal.any([this.#silence.signal, ...(signal ? [signal] : [])]);
    this.allowed = PATIENCE_MS + time_ms + time_left_ms / 2;
  }

  /** Turns a broken connection into words; an abort stays an abort. @template T @param {Promise<T>} work */
  async watch(work) {
    const giveUp = () =>
      this.#silence.abort(new ApiError({ message: "The server did not answer in time." }, 0));
    const timer = setTimeout(giveUp, this.allowed);
    try {
      const result = await work;
      this.signal.throwIfAborted();
      return result;
    } catch (error) {
      this.signal.throwIfAborted();
      const isBroken =
        error instanceof TypeError || error instanceof DOMException || error instanceof SyntaxError;
      throw isBroken ? new ApiError({ message: "The server cannot be reached." }, 0) : error;
    } finally {
      clearTimeout(timer);
    }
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
  return new ApiError(
    body?.error?.message ? body.error : { message: `The server answered ${response.status}.` },
    response.status,
  );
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
 * @param {string} path @param {BodyInit | undefined} body @param {Watchdog} watchdog
 */
async function send(path, body, watchdog) {
  const { signal } = watchdog;
  for (let refusals = 0; ;) {
    const token = currentToken();
    const headers = token ? { Authorization: `Bearer ${token}` } : undefined;
    const method = body === undefined ? "GET" : "POST";
    const response = await watchdog.watch(fetch(path, { method, headers, body, signal }));
    if (response.ok) return response;
    const error = await watchdog.watch(errorOf(response));
    if (response.status === 401 && (token !== currentToken() || (await askForToken()))) continue;
    if (!BUSY_STATUSES.includes(response.status) || refusals++ === BUSY_RETRIES) throw error;
    await waitOutBusy(response, signal);
  }
}

/** @param {string} path @param {BodyInit | undefined} body @param {Watchdog} watchdog */
async function call(path, body, watchdog) {
  return watchdog.watch((await send(path, body, watchdog)).json());
}

/** @param {string} path @param {object} request @param {AbortSignal} [signal] */
const post = (path, request, signal) => call(path, JSON.stringify(request), new Watchdog(signal, request));

/**
 * Reads server-sent events. EventSource would not do: it cannot POST or carry a token.
 * @param {Response} response @param {Watchdog} watchdog
 */
async function* events(response, watchdog) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  while (reader) {
    const { done, value } = await watchdog.watch(reader.read());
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
  const watchdog = new Watchdog(signal, request);
  const response = await send(path, JSON.stringify({ ...request, stream: true }), watchdog);
  for await (const { name, data } of events(response, watchdog)) {
    signal.throwIfAborted();
    if (name === "result") return data;
    if (name === "error") throw new ApiError(data.error, response.status);
    if (name === "progress") onProgress(data);
  }
  throw new ApiError({ message: "The server's answer broke off." }, 0);
}

// Once its signal is aborted, none of these calls back or resolves: a stale answer goes nowhere.
export const api = {
  /** @returns {Promise<Api.Games>} */
  games: () => call("v1/games", undefined, new Watchdog()),

  /** @param {Api.PositionRequest} request @param {AbortSignal} [signal] @returns {Promise<Api.Position>} */
  position: (request, signal) => post("v1/position", request, signal),

  /**
   * The position that query fields and a game file describe.
   * @param {URLSearchParams} fields @param {Blob | string} file @param {AbortSignal} signal
   * @returns {Promise<Api.Position>}
   */
  read: (fields, file, signal) => call(`v1/position?${fields}`, file, new Watchdog(signal)),

  /** @param {Api.AnalyzeRequest} request @param {AbortSignal} signal @returns {Promise<Api.Analysis>} */
  analyze: (request, signal) => post("v1/analyze", request, signal),

  /**
   * @param {Api.AnalyzeRequest} request @param {AbortSignal} signal
   * @param {(progress: Api.Progress) => void} onProgress
   * @returns {Promise<Api.Analysis>}
   */
  analyzeLive: (request, signal, onProgress) => stream("v1/analyze", request, signal, onProgress),

  /** @param {Api.SolveRequest} request @param {AbortSignal} signal @returns {Promise<Api.Solution>} */
  solve: (request, signal) => post("v1/solve", request, signal),

  /**
   * @param {Api.SolveRequest[]} requests @param {AbortSignal} signal
   * @returns {Promise<{results: (Api.Solution | Api.ErrorAnswer)[]}>}
   */
  solveAll: (requests, signal) =>
    post("v1/batch", { requests: requests.map((request) => ({ ...request, route: "solve" })) }, signal),

  /**
   * @param {Api.ReviewRequest} request @param {AbortSignal} signal
   * @param {(entry: Api.ReviewedMove) => void} [onMove]
   * @returns {Promise<Api.Review>}
   */
  review: (request, signal, onMove = () => {}) => stream("v1/review", request, signal, onMove),
};
