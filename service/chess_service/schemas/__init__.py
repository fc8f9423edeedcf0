"""marshmallow schemas: requests are validated by theirs, and replies are documented by theirs."""
