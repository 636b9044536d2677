"""The gradebook as a SQLite file: its schema, connections, compression, and a stand-in for previews."""
