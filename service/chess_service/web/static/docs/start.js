/** Defined by swagger-ui-bundle.js. @type {(options: object) => void} */
const startSwaggerUi = Reflect.get(window, "SwaggerUIBundle");

startSwaggerUi({
  url: "openapi.yaml",
  dom_id: "#api",
  validatorUrl: null, // or Swagger UI would send the specification's address to swagger.io
  tryItOutEnabled: true,
  /** @param {{url: string}} request */
  requestInterceptor: (request) =>
    /\/events(\?|$)/.test(request.url)
      ? Object.assign(request, { userFetch: firstEvent })
      : request,
});

/**
 * Swagger UI shows a reply once it has ended, which a room's stream does not.
 * @param {string} url
 * @param {RequestInit} request
 */
async function firstEvent(url, request) {
  const response = await fetch(url, request);
  if (!response.ok || !response.body) return response;
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let text = "";
  while (!/^data:.*\n\n/m.test(text)) {
    const { done, value } = await reader.read();
    if (done) break;
    text += value;
  }
  await reader.cancel();
  return new Response(text, response);
}
