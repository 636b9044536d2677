"""What the command line, the web app and the API all do to a course, and how any action is carried out."""
