// Calls to the server. A failure is an Error whose message can be shown as it is.

const UNREACHABLE = "Cannot reach setfinder. Check that it is still running and that you are on its network.";
const FAILED = "setfinder could not do that. Try again, and look at its terminal if it keeps happening.";
const JSON_TIMEOUT_MS = 15_000;

export const get = (path) => request("GET", path, { timeout: JSON_TIMEOUT_MS });
export const post = (path, data) =>
  request("POST", path, { body: JSON.stringify(data), timeout: JSON_TIMEOUT_MS });
export const upload = (path, body, { message, ...options } = {}) =>
  request("POST", message ? `${path}?${new URLSearchParams({ message: JSON.stringify(message) })}` : path, {
    body,
    ...options,
  });

// XMLHttpRequest, because fetch cannot report the progress of an upload.
function request(method, path, { body, timeout = 0, onProgress, signal } = {}) {
  return new Promise((resolve, reject) => {
    const call = new XMLHttpRequest();
    call.open(method, `api/${path}`);
    call.responseType = "json";
    call.timeout = timeout;
    if (onProgress) call.upload.onprogress = (event) => onProgress(event.loaded / event.total);
    call.onerror = call.ontimeout = () => reject(new Error(UNREACHABLE));
    call.onabort = () => reject(signal.reason);
    signal?.addEventListener("abort", () => call.abort());
    call.onload = () => {
      if (call.status === 200) resolve(call.response);
      else reject(new Error(call.response?.error ?? FAILED));
    };
    call.send(body);
  });
}

/** Runs tasks one after another, so that quick taps reach the server, and come back, in order. */
export function inOrder() {
  let last = Promise.resolve();
  return (task) => (last = last.then(task, task));
}
