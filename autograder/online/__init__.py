"""The rules behind the web app: links, attempts, drafts, staff, and marking prose together."""
