// Requests to the studio's server. Addresses are relative, so that each carries the token.

/** A coded error from the server. */
export class Failure extends Error {
  /** @param {{ status?: string, error?: string, message?: string, fix?: string }} answer */
  constructor({ status, error, message, fix }) {
    super(message ?? "The studio has moved on since.");
    this.code = error ?? status;
    this.fix = fix ?? "";
  }
}

/** Whether it is only about something that has been replaced. @param {unknown} error */
export const isStale = (error) => error instanceof Failure && error.code === "stale";

/** @param {string} path @param {RequestInit} [options] */
async function request(path, options) {
  const response = await fetch(path, options);
  if (response.ok) return response;
  const isCoded = response.headers.get("Content-Type") === "application/json";
  throw new Failure(isCoded ? await response.json() : { message: await response.text() });
}

/** @param {string} path @returns {Promise<any>} */
export const get = async (path) => (await request(path)).json();

/** @param {string} path */
export const getBlob = async (path) => (await request(path)).blob();

/** @param {string} path @param {unknown} [body] @returns {Promise<any>} */
export async function post(path, body = {}) {
  const headers = { "Content-Type": "application/json" };
  return (await request(path, { method: "POST", headers, body: JSON.stringify(body) })).json();
}

/** @param {string} action @param {object} [params] */
export const call = (action, params = {}) => post("action", { action, params });

/** @param {File} file @returns {Promise<string>} Its path, for a variable. */
export async function upload(file) {
  const path = `document/upload?name=${encodeURIComponent(file.name)}`;
  return (await request(path, { method: "POST", body: file })).json();
}

/** @param {string} template */
export const posterOf = (template) => `poster?template=${encodeURIComponent(template)}`;
