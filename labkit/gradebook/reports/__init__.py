"""What is written for people to read: the sheet, the feedback, the overview and its replays."""
