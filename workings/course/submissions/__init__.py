"""Taking in students' work, from a platform's download or through their links."""
