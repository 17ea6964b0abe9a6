"""The wording and the template settings that all output for people shares."""
