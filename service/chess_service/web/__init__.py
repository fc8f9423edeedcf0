"""What a browser opens: the play page and the API's documentation."""
