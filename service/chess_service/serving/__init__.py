"""What surrounds the routes in production: settings, admission, access, logs, metrics, Gunicorn."""
