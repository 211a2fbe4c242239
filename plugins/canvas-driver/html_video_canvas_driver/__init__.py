"""The driver that html-video's Motion Canvas and Revideo engines share."""
