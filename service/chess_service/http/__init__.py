"""What any route needs, whatever it is about: bodies, fields, problems, replies and OpenAPI."""
