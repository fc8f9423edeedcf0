/** Defined by swagger-ui-bundle.js. @type {(options: object) => void} */
const startSwaggerUi = Reflect.get(window, "SwaggerUIBundle");

// Without `validatorUrl: null`, Swagger UI would send the specification's address to swagger.io.
startSwaggerUi({ url: "openapi.yaml", dom_id: "#api", validatorUrl: null, tryItOutEnabled: true });
