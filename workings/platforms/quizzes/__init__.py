"""Problems as quizzes that Moodle or Canvas marks by itself."""
