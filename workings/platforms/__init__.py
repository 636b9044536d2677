"""Learning platforms and mail servers: rosters, downloads, grade sheets, quizzes, LTI and email."""
