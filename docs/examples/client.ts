import createClient from "openapi-fetch";
import { fetchWithRetries } from "./retry.js";
import type { components, paths } from "./schema";

export type Schemas = components["schemas"];

/** A typed client that outlasts a busy service, and tells `onWait` while it does. */
export function connect(baseUrl: string, onWait: (note: string) => void) {
  // The second type leaves out the event stream that a route may offer beside its JSON.
  return createClient<paths, `application/${string}`>({
    baseUrl,
    fetch: (request) => fetchWithRetries(request, onWait),
  });
}
