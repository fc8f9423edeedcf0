/* global SwaggerUIBundle */
// Without `validatorUrl: null`, Swagger UI would send the specification's address to swagger.io.
SwaggerUIBundle({ url: "openapi.yaml", dom_id: "#api", validatorUrl: null, tryItOutEnabled: true });
