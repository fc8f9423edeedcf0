"""What surrounds the application in production: lanes, access, logs, metrics and Gunicorn."""
