"""Everything that staff can do to a course. The command line, the web app and the API only build these."""
