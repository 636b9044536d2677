"""The pages for registering with a platform, and for its launches."""
