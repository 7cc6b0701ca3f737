// Posts a form's fields to the table.

import { isOurs } from "./live.js";

// The table's own answer, or else an error that says there was none.
export async function post(url, body) {
  const response = await fetch(url, { method: "POST", body, headers: { "X-Kolvir": "1" } }).catch(() => null);
  const answer = isOurs(response) && (await response.json().catch(() => null));
  if (answer?.go || answer?.error) return { ...answer, certain: response.status < 500 };
  const status = response?.status >= 400 ? ` (error ${response.status})` : "";
  return { error: `The table did not answer${status}. Send it again: it will count only once.` };
}
