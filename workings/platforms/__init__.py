"""The files of learning platforms and spreadsheets: rosters, downloads and grade sheets."""
